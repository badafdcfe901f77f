package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.rehearsal.audit.Terms;
import java.time.Duration;

/** What the user asked for. */
record Plan(int buyers, int stock, Duration paymentWindow, long seed) {

    private static final int PER_BUYER_LIMIT = 1;
    private static final long PRICE = 1999;

    Terms terms() {
        return new Terms(buyers, stock, PER_BUYER_LIMIT, PRICE);
    }
}
