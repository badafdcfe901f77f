package dev.doorbuster.common.batch;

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

    /** How often a gateway writes it. */
    public static final long EVERY_MS = 100;

    /** A report that arrived this long ago has been answered or announced. So every expiry waits that long. */
    public static final long ANNOUNCED_WITHIN_MS = 3 * EVERY_MS;

    /** After this, the gateway counts as dead. Its reports were never answered, and the provider sends them again. */
    public static final long LIFE_MS = 1500;
}
