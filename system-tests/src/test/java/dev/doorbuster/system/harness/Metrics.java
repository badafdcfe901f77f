package dev.doorbuster.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;

/** Reads the test stack's Prometheus metrics. */
public final class Metrics {
    private Metrics() {}

    /** The sum, over a service's instances, of the series whose name and labels start with {@code prefix}. */
    public static double sum(String service, String prefix) {
        List<String> series = TestStack.processes(service).stream()
                .flatMap(child -> scrape(child.managementPort()).lines())
                .filter(line -> line.startsWith(prefix))
                .toList();
        assertThat(series).as(prefix).isNotEmpty();
        return series.stream()
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    private static String scrape(int port) {
        try (InputStream body = URI.create("http://127.0.0.1:" + port + "/actuator/prometheus")
                .toURL()
                .openStream()) {
            return new String(body.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
