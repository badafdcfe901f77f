package dev.doorbuster.order.payment;

import dev.doorbuster.common.ledger.Placeholders;
import dev.doorbuster.order.search.SearchQueue;
import java.time.Clock;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Writes hundreds of payments in one statement. It uses JDBC, because MyBatis is slow with many parameters. */
@Component
record PaymentBatches(JdbcTemplate jdbc, SearchQueue search, Clock clock) {
    private static final String INSERT = """
            INSERT INTO payments (id, order_id, status, amount, currency, provider_ref, created_ms, updated_ms, seq)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON DUPLICATE KEY UPDATE\s""";

    private record Row(long seq, boolean succeeded) {}

    /** Stores payments that are believed to be new. One that another transaction has just stored is left as it is. */
    void start(List<Payment> payments) {
        upsert(payments, Payment.Status.STARTED, Map.of(), "id = id");
    }

    /**
     * Within the caller's transaction: records the payments as received, and returns those that were not before.
     *
     * <p>An insert that runs into an existing {@code id} makes MySQL lock the end of the table, which would keep every
     * other sale from starting a payment. So only missing rows are inserted, and the others are named by {@code seq}.
     */
    List<Payment> succeedOnce(List<Payment> payments) {
        Set<String> seen = new HashSet<>();
        List<Payment> distinct =
                payments.stream().filter(payment -> seen.add(payment.id())).toList();
        Map<String, Row> rows = lock(distinct);
        List<Payment> missing = distinct.stream()
                .filter(payment -> !rows.containsKey(payment.id()))
                .toList();
        if (!missing.isEmpty()) {
            start(missing);
            rows.putAll(lock(missing));
        }
        List<Payment> fresh = distinct.stream()
                .filter(payment ->
                        !Objects.requireNonNull(rows.get(payment.id())).succeeded())
                .toList();
        // Written as an insert, because the driver makes one statement of those, and not of updates.
        upsert(fresh, Payment.Status.SUCCEEDED, rows, """
                status = VALUES(status), order_id = VALUES(order_id), amount = VALUES(amount), currency = VALUES(currency),
                provider_ref = VALUES(provider_ref), updated_ms = VALUES(updated_ms)""");
        // The search finds the id of a payment that we started without any help.
        Set<Payment> notOurs = Set.copyOf(missing);
        search.add(fresh.stream()
                .filter(payment -> payment.providerRef() != null || notOurs.contains(payment))
                .map(Payment::orderId)
                .toList());
        return fresh;
    }

    private Map<String, Row> lock(List<Payment> payments) {
        Map<String, Row> rows = new HashMap<>();
        jdbc.query(
                "SELECT id, seq, status = 'SUCCEEDED' FROM payments FORCE INDEX (id) WHERE id IN "
                        + Placeholders.of(payments) + " ORDER BY id FOR UPDATE",
                row -> {
                    rows.put(row.getString(1), new Row(row.getLong(2), row.getBoolean(3)));
                },
                payments.stream().map(Payment::id).toArray());
        return rows;
    }

    /** How many payments each of the orders has, by its id. One with none is left out. */
    Map<String, Integer> countFor(List<String> orderIds) {
        Map<String, Integer> counts = new HashMap<>();
        jdbc.query(
                "SELECT order_id, COUNT(*) FROM payments FORCE INDEX (by_order) WHERE order_id IN "
                        + Placeholders.of(orderIds) + " GROUP BY order_id",
                row -> {
                    counts.put(row.getString(1), row.getInt(2));
                },
                orderIds.toArray());
        return counts;
    }

    /** The amounts of those of the payments that have not succeeded, by id. Without ids, this takes no query. */
    Map<String, Long> amountsOfUnpaid(List<String> ids) {
        Map<String, Long> amounts = new HashMap<>();
        if (!ids.isEmpty()) {
            jdbc.query(
                    "SELECT id, amount FROM payments WHERE status <> 'SUCCEEDED' AND id IN " + Placeholders.of(ids),
                    row -> {
                        amounts.put(row.getString(1), row.getLong(2));
                    },
                    ids.toArray());
        }
        return amounts;
    }

    /** Writes the payments in the order of their ids, so that two batches cannot deadlock. */
    private void upsert(List<Payment> payments, Payment.Status status, Map<String, Row> stored, String ifStored) {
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
            Row existing = stored.get(payment.id());
            row.setObject(9, existing == null ? null : existing.seq());
        });
    }
}
