package dev.doorbuster.system.client;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.UncheckedIOException;
import java.net.http.HttpHeaders;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** An open stream of a cart's server-sent events, which collects its lines until it is closed. */
public final class CartEvents implements AutoCloseable {
    private static final HttpHeaders JSON =
            HttpHeaders.of(Map.of("Content-Type", List.of("application/json")), (name, value) -> true);

    private final HttpResponse<Stream<String>> response;
    private final Thread reader;
    private final List<String> lines = new CopyOnWriteArrayList<>();

    CartEvents(HttpResponse<Stream<String>> response) {
        this.response = response;
        reader = new Thread(() -> {
            try {
                response.body().forEach(lines::add);
            } catch (UncheckedIOException closed) {
                lines.add("ended: " + closed);
            }
        });
        reader.setDaemon(true);
        reader.start();
    }

    public boolean hasEnded() {
        return !reader.isAlive();
    }

    public int status() {
        return response.statusCode();
    }

    public List<String> lines() {
        return List.copyOf(lines);
    }

    /** The carts that have come so far, each held against the OpenAPI file. */
    public List<Answer> carts() {
        assertThat(response.headers().firstValue("Content-Type").orElse(""))
                .as("%s", lines)
                .startsWith("text/event-stream");
        List<Answer> carts = new ArrayList<>();
        Map<String, String> event = new HashMap<>();
        for (String line : lines) {
            if (!line.isEmpty()) {
                String[] field = line.split(": ?", 2);
                event.put(field[0], field[1]);
            } else if (event.containsKey("data")) {
                Answer cart = new Answer("an event", 200, JSON, event.get("data"));
                Contract.check("GET", Contract.BASE + "/cart", "", cart);
                assertThat(event).containsEntry("event", "cart").containsEntry("id", cart.text("version"));
                carts.add(cart);
                event.clear();
            }
        }
        return carts;
    }

    /** Waits until the newest event is the cart that a request was answered with. */
    public void soonShows(Answer cart) {
        eventually(() -> assertThat(carts()).as("%s", lines).isNotEmpty().last().satisfies(newest -> {
            for (String field : List.of("version", "lines", "coupons", "total")) {
                assertThat(newest.json().get(field))
                        .as(field)
                        .isEqualTo(cart.is(200).json().get(field));
            }
        }));
    }

    @Override
    public void close() {
        response.body().close();
    }
}
