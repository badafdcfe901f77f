package dev.doorbuster.cli.rehearsal.crowd;

import dev.doorbuster.cli.rehearsal.traffic.Latency;
import org.HdrHistogram.Histogram;

/** Collects the {@link Waits} of one sale. Moments are {@code nanoTime}s. */
final class Stopwatch {

    private final Histogram heard = new Histogram(3);
    private final Histogram watchersHeard = new Histogram(3);
    private final Histogram winnersHeard = new Histogram(3);
    private final Histogram paid = new Histogram(3);
    private final Histogram reportToAnswer = new Histogram(3);
    private long openingNanos;
    private long expiredWhilePaying;

    synchronized void openedAt(long nanos) {
        openingNanos = nanos;
    }

    synchronized void heard(boolean watcher, boolean winner) {
        long nanos = System.nanoTime() - openingNanos;
        heard.recordValue(nanos);
        if (watcher) {
            watchersHeard.recordValue(nanos);
        }
        if (winner) {
            winnersHeard.recordValue(nanos);
        }
    }

    synchronized void paid() {
        paid.recordValue(System.nanoTime() - openingNanos);
    }

    synchronized void expiredWhilePaying() {
        expiredWhilePaying++;
    }

    synchronized void reportAnswered(long sentNanos) {
        reportToAnswer.recordValue(System.nanoTime() - sentNanos);
    }

    synchronized Waits waits(int buyers) {
        return new Waits(
                Latency.of(heard),
                Latency.of(watchersHeard),
                Latency.of(winnersHeard),
                buyers - heard.getTotalCount(),
                Latency.of(paid),
                expiredWhilePaying,
                Latency.of(reportToAnswer));
    }
}
