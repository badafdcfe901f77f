package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.rehearsal.audit.Terms;
import java.time.Duration;

/** What the user asked for. The watchers are among the buyers. */
record Plan(int buyers, int watchers, int stock, Duration paymentWindow, long seed) {

    private static final int PER_BUYER_LIMIT = 1;
    private static final long PRICE = 1999;

    private static final Duration SHORTEST_COUNTDOWN = Duration.ofSeconds(2);
    private static final Duration COUNTDOWN_PER_WATCHER = Duration.ofMillis(1);

    /** Watchers all claim at the same instant, so the more there are, the longer a winner's checkout may take. */
    static int defaultWindowSeconds(int watchers) {
        return 10 + 2 * (watchers / 1000);
    }

    /** Long enough for the watchers to connect without that being a rush of its own. */
    Duration countdown() {
        Duration needed = COUNTDOWN_PER_WATCHER.multipliedBy(watchers);
        return needed.compareTo(SHORTEST_COUNTDOWN) > 0 ? needed : SHORTEST_COUNTDOWN;
    }

    Terms terms() {
        return new Terms(buyers, stock, PER_BUYER_LIMIT, PRICE);
    }
}
