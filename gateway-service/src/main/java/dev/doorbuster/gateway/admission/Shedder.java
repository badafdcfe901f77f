package dev.doorbuster.gateway.admission;

import com.google.common.hash.Hashing;
import dev.doorbuster.gateway.limits.Limits;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;

/** Turns away a share of one sale's attempts: the configured share, or more as its answers fall behind. */
public final class Shedder {
    /** Some always get through, so that units sell and a recovery is noticed. */
    private static final double MAX_ADAPTIVE_SHARE = 0.95;

    /** Entries go first: shedding a purchase wastes the work already spent on its entry. */
    private static final double SLACK_FOR_PURCHASES = 4;

    private static final long SLICE_MS = 1000;

    private final AtomicInteger inFlight = new AtomicInteger();
    private final AtomicInteger inThisTurn = new AtomicInteger();
    private volatile double latencyMs;
    private volatile long measuredAtMs;

    /** A buyer gets the same result for a whole second and on every gateway, so asking more often does not help. */
    public boolean sheds(String buyerId, boolean purchase, Limits.Shedding settings, long nowMs) {
        long draw = Hashing.murmur3_32_fixed()
                .newHasher()
                .putLong(nowMs / SLICE_MS)
                .putUnencodedChars(buyerId)
                .hash()
                .padToLong();
        return draw < share(purchase, settings, nowMs) * (1L << 32);
    }

    /** The share is 0 at a target and 1 at twice the target. If it rose more slowly, a long queue would never drain. */
    double share(boolean purchase, Limits.Shedding settings, long nowMs) {
        double recentLatencyMs = nowMs - measuredAtMs > SLICE_MS ? 0 : latencyMs;
        double waiting = inFlight.get() + (purchase ? 0 : inThisTurn.get());
        double load = Math.max(recentLatencyMs / settings.targetLatencyMs(), waiting / settings.targetInFlight());
        return Math.max(
                settings.share(), Math.min(MAX_ADAPTIVE_SHARE, (purchase ? load / SLACK_FOR_PURCHASES : load) - 1));
    }

    /** Whether some attempt is waiting for the seckill service. */
    public boolean isBusy() {
        return inFlight.get() > 0;
    }

    /**
     * Counts an attempt as waiting until the event loop has served all connections that were ready with it. When the
     * gateway itself is the slowest part, requests queue up unread in its sockets, and only this count shows them.
     */
    public void arrived(Executor afterThisTurn) {
        // In this order, an event loop that refuses the task leaves nothing counted.
        afterThisTurn.execute(inThisTurn::decrementAndGet);
        inThisTurn.incrementAndGet();
    }

    public void sent() {
        inFlight.incrementAndGet();
    }

    /** A lost update of the average does no harm, so there is no lock. */
    public void answered(long sentMs, long nowMs) {
        inFlight.decrementAndGet();
        double before = nowMs - measuredAtMs > SLICE_MS ? 0 : latencyMs;
        latencyMs = before + 0.05 * (nowMs - sentMs - before);
        measuredAtMs = nowMs;
    }
}
