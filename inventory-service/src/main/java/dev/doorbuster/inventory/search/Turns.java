package dev.doorbuster.inventory.search;

import dev.doorbuster.common.problem.Problem;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Lets a few searches run at once and some more wait, and refuses the rest. Those that wait hold no connection. */
final class Turns {
    private static final int MOST_WAITING = 64;

    private final Semaphore admitted;
    private final Semaphore running;
    private final Duration longestWait;

    Turns(int atOnce, Duration longestWait) {
        this.admitted = new Semaphore(atOnce + MOST_WAITING);
        this.running = new Semaphore(atOnce, true);
        this.longestWait = longestWait;
    }

    <T> T take(Supplier<T> search) {
        if (admitted.tryAcquire()) {
            try {
                if (running.tryAcquire(longestWait.toMillis(), TimeUnit.MILLISECONDS)) {
                    try {
                        return search.get();
                    } finally {
                        running.release();
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                admitted.release();
            }
        }
        throw Problem.overloaded("Too many searches are waiting. Try again in a moment.")
                .raise();
    }
}
