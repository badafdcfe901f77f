package dev.doorbuster.system.harness;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import org.awaitility.core.ThrowingRunnable;

/** Waits on conditions. The limit only ends a hopeless wait, so it is far above what a busy machine needs. */
public final class Waiting {
    private static final Duration LIMIT = Duration.ofSeconds(30);

    private Waiting() {}

    public static void eventually(ThrowingRunnable assertion) {
        eventually(LIMIT, assertion);
    }

    public static void eventually(Duration limit, ThrowingRunnable assertion) {
        await().atMost(limit)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(60))
                .pollInSameThread()
                .untilAsserted(assertion);
    }

    /** For tests whose subject is a moment: a deadline, a start, a {@code Retry-After}. */
    public static void waitUntil(Instant moment) {
        await().atMost(LIMIT)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .pollInSameThread()
                .until(() -> !Instant.now().isBefore(moment));
    }
}
