package dev.doorbuster.cli.rehearsal.drill;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a drill measured. Times are seconds: {@code faultAt} since the opening, the others since the fault, and null for
 * what never came about.
 *
 * @param resumedAfter the longest time without an accepted purchase while units were left
 * @param storedAfter until the stock had run out and no claim was queued
 * @param wholeAfter until every process was ready again
 * @param soldWithoutRedis purchases accepted while Redis was dead or frozen
 * @param problems why the drill fails whatever the audit finds
 */
public record Recovery(
        Fault fault,
        double faultAt,
        int acceptedBeforeFault,
        @Nullable Double resumedAfter,
        @Nullable Double storedAfter,
        double wholeAfter,
        long soldWithoutRedis,
        List<String> problems) {

    public static final int TARGET_SECONDS = 5;

    /** Only the loss of Redis has a target: how soon a killed process is back is up to whatever restarts it. */
    public boolean hasTarget() {
        return fault.victim().equals("redis");
    }

    public boolean missedTarget() {
        return hasTarget() && (resumedAfter == null || resumedAfter > TARGET_SECONDS);
    }
}
