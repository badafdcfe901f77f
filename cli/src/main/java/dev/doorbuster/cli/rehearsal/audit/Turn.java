package dev.doorbuster.cli.rehearsal.audit;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** An order of a queue, with the times that the services have stored for it. */
public record Turn(
        String orderId,
        String buyerId,
        Instant at,
        @Nullable Instant paidAt) {

    /** A rejected order gave nobody a unit, so it is no turn. The result is in the order of time. */
    public static List<Turn> of(List<JsonNode> orders) {
        return orders.stream()
                .filter(order -> !order.required("status").asString().equals("REJECTED"))
                .map(order -> new Turn(
                        order.required("id").asString(),
                        order.required("buyerId").asString(),
                        time(order, "createdAt"),
                        order.required("status").asString().equals("PAID") ? time(order, "updatedAt") : null))
                .sorted((a, b) -> a.at().compareTo(b.at()))
                .toList();
    }

    /** Turns a second, from the first of these to the last. Null if no time lies between the two. */
    public static @Nullable Double pace(List<Turn> turns) {
        double seconds = turns.isEmpty()
                ? 0
                : seconds(turns.get(0).at(), turns.get(turns.size() - 1).at());
        return seconds == 0 ? null : (turns.size() - 1) / seconds;
    }

    static double seconds(Instant from, Instant until) {
        return Duration.between(from, until).toMillis() / 1000.0;
    }

    private static Instant time(JsonNode order, String field) {
        return Instant.parse(order.required(field).asString());
    }
}
