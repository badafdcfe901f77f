package dev.doorbuster.cli.stack;

import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;

/** Reads the metrics of a stack's services. */
public final class Prometheus {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private Prometheus() {}

    /** The sum of the series whose name and labels start with {@code prefix}; empty if no instance has one. */
    public static OptionalDouble sum(List<Child> instances, String prefix) {
        return instances.stream()
                .flatMap(instance ->
                        get(instance.managementPort(), "/actuator/prometheus").lines())
                .filter(line -> line.startsWith(prefix))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .reduce(Double::sum);
    }

    static String get(int port, String path) {
        return LocalPage.read(port, path, TIMEOUT);
    }
}
