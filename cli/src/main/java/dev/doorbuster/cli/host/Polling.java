package dev.doorbuster.cli.host;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for something that gives no signal. */
public final class Polling {
    private Polling() {}

    /** Tests the condition at each interval. Returns whether it came to hold within the limit. */
    public static boolean until(BooleanSupplier condition, Duration interval, Duration limit)
            throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            Thread.sleep(interval.toMillis());
        }
        return true;
    }
}
