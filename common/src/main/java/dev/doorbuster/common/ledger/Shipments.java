package dev.doorbuster.common.ledger;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.StrictJson;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Records orders' shipments with their events, within the caller's transaction. */
@Component
public class Shipments {
    private final SaleTable sales;
    private final EventLog events;
    private final JdbcTemplate jdbc;
    private final Clock clock;

    Shipments(SaleTable sales, EventLog events, JdbcTemplate jdbc, Clock clock) {
        this.sales = sales;
        this.events = events;
        this.jdbc = jdbc;
        this.clock = clock;
    }

    public enum Effect {
        SHIPPED,
        CORRECTED,
        UNCHANGED
    }

    /** A shipment that is to be recorded for an order. */
    public record Change(Order order, Shipment shipment) {
        /** Says what recording it would do, or raises {@code NOT_SHIPPABLE}. */
        public Effect effect() {
            if (order.status() != OrderStatus.PAID || order.restocked()) {
                String cause = order.status() == OrderStatus.PAID
                        ? "All units of the order have been restocked, so nothing is left to ship."
                        : "The order is " + order.status() + ", and only a PAID order can be shipped.";
                throw Problem.conflict("NOT_SHIPPABLE", cause).raise();
            }
            Shipment earlier = Shipment.of(order);
            if (earlier == null) {
                return Effect.SHIPPED;
            }
            return earlier.equals(shipment.at(earlier.shippedAt())) ? Effect.UNCHANGED : Effect.CORRECTED;
        }
    }

    /**
     * Takes at most one change of each order. The caller has read the orders under the locks of their rows. A refund
     * needs the same lock to complete, so it comes wholly before the shipment or after it.
     */
    public void record(List<Change> changes) {
        long nowMs = clock.millis();
        List<Change> made = changes.stream()
                .filter(change -> change.effect() != Effect.UNCHANGED)
                .map(change -> dated(change, Instant.ofEpochMilli(nowMs)))
                .toList();
        if (made.isEmpty()) {
            return;
        }
        write(made, nowMs);
        Set<String> saleIds =
                made.stream().map(change -> change.order().saleId()).collect(Collectors.toSet());
        Map<String, Sale> salesById = sales.select(new QueryWrapper<Sale>().in("id", saleIds)).stream()
                .collect(Collectors.toMap(Sale::id, sale -> sale));
        events.add(made.stream()
                .map(change -> EventLog.shipped(
                        change.order(), salesById.get(change.order().saleId()), change.shipment()))
                .toList());
    }

    /** A correction keeps the time of the first shipment. */
    private static Change dated(Change change, Instant now) {
        Shipment earlier = Shipment.of(change.order());
        return new Change(change.order(), change.shipment().at(earlier == null ? now : earlier.shippedAt()));
    }

    /** It is one statement, because the driver would send a batch of updates one by one. */
    private void write(List<Change> changes, long nowMs) {
        String cases = changes.stream()
                .map(change -> "WHEN " + change.order().seq() + " THEN ?")
                .collect(Collectors.joining(" "));
        String seqs = changes.stream()
                .map(change -> Long.toString(change.order().seq()))
                .collect(Collectors.joining(","));
        Stream<String> shipments =
                changes.stream().map(change -> StrictJson.MAPPER.writeValueAsString(change.shipment()));
        Transactions.expectRows(
                changes.size(),
                jdbc.update(
                        "UPDATE orders FORCE INDEX (PRIMARY) SET updated_ms = ?, shipped = TRUE, shipment = CASE seq "
                                + cases + " END WHERE status = 'PAID' AND seq IN (" + seqs + ")",
                        Stream.concat(Stream.of(nowMs), shipments).toArray()));
    }
}
