package dev.doorbuster.common.gate;

/**
 * The times that several processes must agree on, in milliseconds. {@link GateScripts} gives Lua the ones that it needs,
 * and {@code TimingTest} checks how they relate.
 */
public final class Timing {
    /** After a gate is lost or rebuilt, nothing is sold for this long, so that accepted claims reach MySQL first. */
    public static final long GRACE_MS = 3000;

    /** When an instance finds that a gate has lost one of its claims, the gate's grace lasts at least this much longer. */
    public static final long LOST_CLAIM_GRACE_MS = 1000;

    /** How often a seckill instance records a heartbeat, and checks that the gates still have its claims. */
    public static final long HEARTBEAT_MS = 250;

    /** Heartbeats and the order writer take up a sale this long before its start, since clocks may differ. */
    public static final long BEFORE_START_MS = 5000;

    /** A Redis that leaves a command unanswered for this long counts as lost. */
    public static final long REDIS_SILENCE_MS = 1500;

    /** After Redis was away, a poll checks in MySQL for this long whether a queued claim has been stored. */
    public static final long POLL_DOUBT_MS = 5000;

    /** A process reads the running sales at most this often, however many signals arrive. */
    public static final long SIGNAL_GAP_MS = 100;

    /** A process reads the running sales at least this often, in case a signal was lost. */
    public static final long RECHECK_MS = 1000;

    /** How long a gateway may answer buyers from one notice. */
    public static final long NOTICE_LIFE_MS = 500;

    /** How often a gateway renews a notice while buyers ask. */
    public static final long NOTICE_REFRESH_MS = 100;

    /** The longest that an admin's change waits for the gateways' notices to expire. */
    public static final long NOTICE_WAIT_MS = 1000;

    /** How often a gateway writes to Redis which payment reports it has not yet answered. */
    public static final long REPORTS_EVERY_MS = 100;

    /** A payment report this old has been answered or written to Redis, so expiry waits this long after a deadline. */
    public static final long REPORTS_ANNOUNCED_WITHIN_MS = 3 * REPORTS_EVERY_MS;

    /** A gateway that has not written its waiting reports for this long counts as dead. */
    public static final long REPORTS_LIFE_MS = 1500;

    private Timing() {}
}
