package dev.doorbuster.cli.rehearsal.traffic;

import org.HdrHistogram.Histogram;

/** Percentiles in milliseconds. */
public record Latency(long count, double p50, double p90, double p99, double max) {

    public static Latency of(Histogram nanos) {
        return new Latency(
                nanos.getTotalCount(), millis(nanos, 50), millis(nanos, 90), millis(nanos, 99), millis(nanos, 100));
    }

    private static double millis(Histogram nanos, double percentile) {
        return Math.round(nanos.getValueAtPercentile(percentile) / 1e5) / 10.0;
    }
}
