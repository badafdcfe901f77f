package dev.doorbuster.common.ledger;

import java.util.Collection;

/** Writes the list of an SQL {@code IN} whose values are sent as parameters. */
public final class Placeholders {
    private Placeholders() {}

    /** Gives {@code (?,?,?)} for three values. SQL has no empty list, so none give {@code (NULL)}, which matches no row. */
    public static String of(Collection<?> values) {
        return values.isEmpty() ? "(NULL)" : "(" + "?,".repeat(values.size() - 1) + "?)";
    }
}
