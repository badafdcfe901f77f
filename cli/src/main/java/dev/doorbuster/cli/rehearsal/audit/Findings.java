package dev.doorbuster.cli.rehearsal.audit;

import java.util.ArrayList;
import java.util.List;

/** Collects what the checks find. */
public final class Findings {
    private final List<Finding> all = new ArrayList<>();

    /** A count of 0 or less means that the promise held, so nothing is added. */
    public void add(Finding.Kind kind, long count, String detail) {
        if (count > 0) {
            all.add(new Finding(kind, count, detail));
        }
    }

    /** The detail is the count followed by {@code what}, as in "3 tickets were passed over". */
    public void count(Finding.Kind kind, long count, String what) {
        add(kind, count, count + " " + what);
    }

    public List<Finding> toList() {
        return List.copyOf(all);
    }
}
