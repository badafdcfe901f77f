package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.rehearsal.audit.Terms;
import java.time.Duration;

/**
 * What the user asked for. The watchers are among the buyers.
 *
 * @param ordersPerSecond the pace of a queue, or 0 if the sale is first come, first served
 */
record Plan(int buyers, int watchers, int stock, Duration paymentWindow, long seed, int ordersPerSecond) {

    private static final int PER_BUYER_LIMIT = 1;
    private static final long PRICE = 1999;

    private static final Duration SHORTEST_COUNTDOWN = Duration.ofSeconds(2);
    private static final Duration COUNTDOWN_PER_WATCHER = Duration.ofMillis(1);

    private static final Duration COUNTDOWN_PER_TICKET = Duration.ofNanos(500_000);

    private static final int USUAL_SECONDS_OF_TURNS = 10;
    private static final int FASTEST_USUAL_PACE = 200;

    Plan(int buyers, int watchers, int stock, Duration paymentWindow, long seed) {
        this(buyers, watchers, stock, paymentWindow, seed, 0);
    }

    /** Slow enough for a wait that can be estimated, and for a small machine to take the payments. */
    static int defaultPace(int units) {
        return Math.max(1, Math.min(FASTEST_USUAL_PACE, units / USUAL_SECONDS_OF_TURNS));
    }

    boolean isQueue() {
        return ordersPerSecond > 0;
    }

    /** How long a queue takes to give out its stock once. */
    Duration turnsLast() {
        return Duration.ofSeconds(terms().demand()).dividedBy(ordersPerSecond);
    }

    /** Watchers all claim at the same instant, so the more there are, the longer a winner's checkout may take. */
    static int defaultWindowSeconds(int watchers) {
        return 10 + 2 * (watchers / 1000);
    }

    /** Long enough for the watchers to connect, and for a queue's early buyers to join, without that being a rush of its own. */
    Duration countdown() {
        Duration needed = COUNTDOWN_PER_WATCHER.multipliedBy(watchers);
        Duration shortest = SHORTEST_COUNTDOWN.plus(COUNTDOWN_PER_TICKET.multipliedBy(isQueue() ? buyers : 0));
        return needed.compareTo(shortest) > 0 ? needed : shortest;
    }

    Terms terms() {
        return new Terms(buyers, stock, PER_BUYER_LIMIT, PRICE);
    }
}
