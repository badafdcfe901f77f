package dev.doorbuster.cli.rehearsal.traffic;

import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** Counts and times every try. A time runs from taking a connection to having read the whole answer. */
public final class Meter {

    private final Map<Step, Map<String, Long>> outcomes = new EnumMap<>(Step.class);
    private final Map<Step, Histogram> nanos = new EnumMap<>(Step.class);

    synchronized void record(Step step, String outcome, long elapsedNanos) {
        count(step, outcome);
        nanos.computeIfAbsent(step, first -> new Histogram(3)).recordValue(elapsedNanos);
    }

    synchronized void count(Step step, String outcome) {
        outcomes.computeIfAbsent(step, first -> new TreeMap<>()).merge(outcome, 1L, Long::sum);
    }

    public synchronized long requests() {
        return nanos.values().stream().mapToLong(Histogram::getTotalCount).sum();
    }

    public synchronized Map<Step, Map<String, Long>> outcomes() {
        var copy = new EnumMap<Step, Map<String, Long>>(Step.class);
        outcomes.forEach((step, counts) -> copy.put(step, new TreeMap<>(counts)));
        return copy;
    }

    public synchronized Map<Step, Latency> latencies() {
        var copy = new EnumMap<Step, Latency>(Step.class);
        nanos.forEach((step, histogram) -> copy.put(step, Latency.of(histogram)));
        return copy;
    }
}
