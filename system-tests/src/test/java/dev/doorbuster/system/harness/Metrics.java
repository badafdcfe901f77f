package dev.doorbuster.system.harness;

import dev.doorbuster.cli.stack.Prometheus;

/** Reads the test stack's Prometheus metrics. */
public final class Metrics {
    private Metrics() {}

    /** The sum, over a service's instances, of the series whose name and labels start with {@code prefix}. */
    public static double sum(String service, String prefix) {
        return Prometheus.sum(TestStack.processes(service), prefix)
                .orElseThrow(() -> new AssertionError(service + " has no series " + prefix));
    }
}
