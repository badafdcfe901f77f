package dev.doorbuster.order.payment;

import java.time.Clock;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Hundreds of payments to a statement. Plain JDBC, since MyBatis evaluates an expression per parameter. */
@Component
class PaymentBatches {
    private static final String INSERT = """
            INSERT INTO payments (id, order_id, status, amount, currency, provider_ref, created_ms, updated_ms)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON DUPLICATE KEY UPDATE\s""";

    private final JdbcTemplate jdbc;
    private final Clock clock;

    PaymentBatches(JdbcTemplate jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
    }

    /** Stores those that are new as started, and locks the rows of the others. */
    void startOrLock(List<Payment> payments) {
        upsert(payments, Payment.Status.STARTED, "id = id");
    }

    /** Within the caller's transaction: records the payments as received, and returns those that were not before. */
    List<Payment> succeedOnce(List<Payment> payments) {
        startOrLock(payments);
        Set<String> received = new HashSet<>(jdbc.query(
                "SELECT id FROM payments FORCE INDEX (id) WHERE status = 'SUCCEEDED' AND id IN " + marks(payments),
                (row, index) -> row.getString(1),
                payments.stream().map(Payment::id).toArray()));
        List<Payment> fresh =
                payments.stream().filter(payment -> received.add(payment.id())).toList();
        // Written as an insert, because the driver makes one statement of those, and not of updates.
        upsert(fresh, Payment.Status.SUCCEEDED, """
                status = VALUES(status), order_id = VALUES(order_id), amount = VALUES(amount), currency = VALUES(currency),
                provider_ref = VALUES(provider_ref), updated_ms = VALUES(updated_ms)""");
        return fresh;
    }

    /** How many payments each of the orders has, by its id. One with none is left out. */
    Map<String, Integer> countFor(List<String> orderIds) {
        Map<String, Integer> counts = new HashMap<>();
        jdbc.query(
                "SELECT order_id, COUNT(*) FROM payments FORCE INDEX (by_order) WHERE order_id IN " + marks(orderIds)
                        + " GROUP BY order_id",
                row -> {
                    counts.put(row.getString(1), row.getInt(2));
                },
                orderIds.toArray());
        return counts;
    }

    /** In the order of their ids, so that two batches lock their rows alike. */
    private void upsert(List<Payment> payments, Payment.Status status, String ifStored) {
        long nowMs = clock.millis();
        List<Payment> sorted =
                payments.stream().sorted(Comparator.comparing(Payment::id)).toList();
        jdbc.batchUpdate(INSERT + ifStored, sorted, Integer.MAX_VALUE, (row, payment) -> {
            row.setString(1, payment.id());
            row.setString(2, payment.orderId());
            row.setString(3, status.name());
            row.setLong(4, payment.amount());
            row.setString(5, payment.currency());
            row.setString(6, payment.providerRef());
            row.setLong(7, nowMs);
            row.setLong(8, nowMs);
        });
    }

    private static String marks(List<?> values) {
        return "(" + "?,".repeat(values.size() - 1) + "?)";
    }
}
