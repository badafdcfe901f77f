package dev.doorbuster.cli.rehearsal.traffic;

import java.time.Duration;

/** How often a call is tried, and how long the pauses between its tries are. A pause doubles up to the longest. */
record Retries(int maxTries, Duration firstPause, Duration longestPause, boolean soonerIfAsked) {

    static final Retries SHARED = new Retries(Traffic.MAX_TRIES, Duration.ofMillis(50), Duration.ofMillis(1600), true);
    /** At a second or two each, enough for a process to be restarted on a busy machine. */
    static final Retries THROUGH_FAULTS = SHARED.upTo(100);
    /** As the storefront repeats a purchase. It tries other calls three times, and then the buyer presses again. */
    static final Retries STOREFRONT = new Retries(12, Duration.ofMillis(500), Duration.ofSeconds(8), false);

    static final Retries STOREFRONT_PAGE = STOREFRONT.upTo(3);

    private static final Duration LONGEST_RETRY_AFTER = Duration.ofSeconds(30);

    private Retries upTo(int tries) {
        return new Retries(tries, firstPause, longestPause, soonerIfAsked);
    }

    /** Never shorter than the reply's Retry-After, up to a limit. */
    Duration pauseAfter(Reply reply, int tries) {
        long own = (long) Math.min(firstPause.toMillis() * Math.pow(2, tries - 1), (double) longestPause.toMillis());
        Duration retryAfter = reply.retryAfter();
        if (retryAfter == null) {
            return Duration.ofMillis(own);
        }
        long asked = Math.min(retryAfter.toMillis(), LONGEST_RETRY_AFTER.toMillis());
        return Duration.ofMillis(soonerIfAsked ? asked : Math.max(asked, own));
    }
}
