package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.host.Polling;
import java.time.Duration;
import java.util.function.BooleanSupplier;

final class Waiting {
    private static final Duration LIMIT = Duration.ofMinutes(5);

    private Waiting() {}

    static void until(String what, BooleanSupplier condition) throws InterruptedException {
        if (!Polling.until(condition, Duration.ofMillis(50), LIMIT)) {
            throw new Failure("waited " + LIMIT.toMinutes() + " minutes in vain until " + what);
        }
    }

    static double secondsSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e9;
    }
}
