package dev.doorbuster.cli.bench;

import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** The counts and times of the answers to one load. */
final class Answers {
    private static final long SLOW_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    final long startNanos = System.nanoTime();
    final Histogram usefulNanos = new Histogram(3);
    final Histogram refusedNanos = new Histogram(3);
    long accepted;
    long soldOut;
    long unexpected;
    long endNanos;
    /** When the last answer came that was a 429, a 503 or slow. */
    long lastTroubleNanos = startNanos;
    /** Purchases accepted in each second. */
    final long[] acceptedBySecond = new long[LoadGenerator.LONGEST_SECONDS + 1];

    void record(int status, boolean isSoldOut, long dueNanos, long nowNanos) {
        long tookNanos = Math.max(0, nowNanos - dueNanos);
        boolean refused = status == 429 || status == 503;
        if (status == 200 || status == 201 || status == 202 || isSoldOut) {
            usefulNanos.recordValue(tookNanos);
        } else if (refused) {
            refusedNanos.recordValue(tookNanos);
        } else {
            unexpected++;
        }
        if (status == 202) {
            accepted++;
            acceptedBySecond[
                    (int) Math.min(
                            LoadGenerator.LONGEST_SECONDS, TimeUnit.NANOSECONDS.toSeconds(nowNanos - startNanos))]++;
        }
        soldOut += isSoldOut ? 1 : 0;
        lastTroubleNanos = refused || tookNanos > SLOW_NANOS ? nowNanos : lastTroubleNanos;
        endNanos = nowNanos;
    }

    double seconds() {
        return (endNanos - startNanos) / 1e9;
    }

    double usefulPerSecond() {
        return usefulNanos.getTotalCount() / seconds();
    }

    int refused() {
        return (int) refusedNanos.getTotalCount();
    }

    double p99Millis() {
        return usefulNanos.getValueAtPercentile(99) / 1e6;
    }
}
