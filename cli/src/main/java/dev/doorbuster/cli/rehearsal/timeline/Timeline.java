package dev.doorbuster.cli.rehearsal.timeline;

import dev.doorbuster.cli.rehearsal.traffic.Latency;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A sale over time, in seconds since its opening at the {@code nanoTime} {@code openedNanos}. */
public record Timeline(long openedNanos, double seconds, List<Slice> slices, List<Sample> samples) {

    public static final double SLICE_SECONDS = 0.5;

    /** The answers that buyers and their payment provider got in one slice of time. An empty slice is left out. */
    public record Slice(double from, Map<Outcome, Long> answers, Latency latency) {}

    /** What the sale's audit said, asked at one time and answered at another. */
    public record Sample(double asked, double at, long remaining, long queued, boolean onLedger) {}

    public double secondsAt(long nanos) {
        return (nanos - openedNanos) / 1e9;
    }

    /** When, after that moment, the backlog was first seen empty. */
    public @Nullable Double drainedAfter(double moment) {
        return samples.stream()
                .filter(sample -> sample.asked() >= moment && sample.queued() == 0)
                .findFirst()
                .map(Sample::at)
                .orElse(null);
    }
}
