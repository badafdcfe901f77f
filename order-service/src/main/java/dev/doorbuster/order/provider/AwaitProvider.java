package dev.doorbuster.order.provider;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.springframework.stereotype.Component;

/**
 * Lets a buyer's request wait for a call that some instance makes in the background. A waiting request holds a thread
 * and a connection from the gateway. So only a few may wait for each provider, and one that hangs leaves the rest free.
 */
@Component
public class AwaitProvider {
    public static final long MAX_WAIT_MS = 5000;

    private static final int MOST_FOR_A_PROVIDER = 64;
    private static final long FIRST_PAUSE_MS = 40;
    private static final long LONGEST_PAUSE_MS = 300;

    private final Map<PaymentMethod, Semaphore> room = new ConcurrentHashMap<>();

    /** Returns once {@code done} is true, or the time is up. If too many are waiting already, it returns at once. */
    public void until(PaymentMethod method, BooleanSupplier done) {
        Semaphore free = room.computeIfAbsent(method, any -> new Semaphore(MOST_FOR_A_PROVIDER));
        if (!free.tryAcquire()) {
            return;
        }
        try {
            long endNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(MAX_WAIT_MS);
            long pauseMs = FIRST_PAUSE_MS;
            while (!done.getAsBoolean() && System.nanoTime() - endNanos < 0) {
                Thread.sleep(pauseMs);
                pauseMs = Math.min(pauseMs * 3 / 2, LONGEST_PAUSE_MS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            free.release();
        }
    }
}
