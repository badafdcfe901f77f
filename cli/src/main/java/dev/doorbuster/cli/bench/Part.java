package dev.doorbuster.cli.bench;

import java.util.EnumSet;
import java.util.Set;

/** What {@code --only} can choose. From LOGIN on, the parts run in this order. */
enum Part {
    RUSH,
    SOLD_OUT,
    ORDERS,
    OVERLOAD,
    TENFOLD,
    LOGIN,
    CART,
    CROWDED,
    DRAW,
    QUEUE,
    BOOKS,
    WATCH,
    PAY,
    ISOLATION,
    /** This comes late because its orders expire after a quarter of an hour, which would disturb another part. */
    CHECKOUT,
    LEDGER,
    /** This comes last, so that its products do not weigh on another part. */
    SEARCH;

    /** DRAW, QUEUE and BOOKS take over a minute each, so they run only when they are named. */
    static Set<Part> usual() {
        return EnumSet.complementOf(EnumSet.of(DRAW, QUEUE, BOOKS));
    }
}
