package dev.doorbuster.common.batch;

import dev.doorbuster.common.gate.Timing;
import java.util.Map;

/**
 * What one gateway tells the order service of the payment reports that it has not yet answered. No order expires
 * while a report that arrived before its deadline is still on its way.
 *
 * @param atMs when the gateway wrote this
 * @param oldestMs by {@link Ids#saleOrCart}, when the oldest unanswered report reached the gateway
 */
public record WaitingReports(long atMs, Map<String, Long> oldestMs) {
    /** A hash with this record as JSON for each gateway that has such reports. */
    public static final String KEY = "doorbuster:waiting-reports";

    public static final long EVERY_MS = Timing.REPORTS_EVERY_MS;
    public static final long ANNOUNCED_WITHIN_MS = Timing.REPORTS_ANNOUNCED_WITHIN_MS;
    public static final long LIFE_MS = Timing.REPORTS_LIFE_MS;
}
