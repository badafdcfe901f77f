package dev.doorbuster.order.search;

import dev.doorbuster.common.ledger.Placeholders;
import dev.doorbuster.order.search.UnreadOrders.Range;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.stereotype.Component;

/** The search's SQL. It uses JDBC, because one statement carries thousands of terms. */
@Component
record IndexTables(JdbcTemplate jdbc) {
    private static final int ORDERS_IN_A_BLOCK = 1000;
    private static final String ORDERS =
            "SELECT seq, id, buyer_id, shipping_address, created_ms, updated_ms FROM orders";
    private static final RowMapper<Searchable> SEARCHABLE = (row, n) -> new Searchable(
            row.getLong(1), row.getString(2), row.getString(3), row.getString(4), row.getLong(5), row.getLong(6));

    /** As much of an order as the index needs. */
    record Searchable(
            long seq, String id, String buyerId, @Nullable String address, long createdMs, long updatedMs) {}

    private record Entry(long term, long seq) {}

    UnreadOrders unread() {
        return UnreadOrders.parse(jdbc.queryForObject("SELECT unread FROM search_progress", String.class));
    }

    /** Only the holder of this lock changes the index. */
    UnreadOrders lock() {
        return UnreadOrders.parse(jdbc.queryForObject("SELECT unread FROM search_progress FOR UPDATE", String.class));
    }

    void setUnread(UnreadOrders unread) {
        jdbc.update("UPDATE search_progress SET unread = ?", unread.toJson());
    }

    List<Searchable> newest(UnreadOrders unread, int limit) {
        return jdbc.query(
                ORDERS + " FORCE INDEX (PRIMARY) WHERE " + unread.condition() + " ORDER BY seq DESC LIMIT " + limit,
                SEARCHABLE);
    }

    List<Searchable> withIds(List<String> ids) {
        return ids.isEmpty()
                ? List.of()
                : jdbc.query(
                        ORDERS + " FORCE INDEX (id) WHERE id IN " + Placeholders.of(ids), SEARCHABLE, ids.toArray());
    }

    /** The ids of the orders' payments and the provider's references for them, by order id. */
    Map<String, List<String>> references(List<String> orderIds) {
        Map<String, List<String>> references = new HashMap<>();
        jdbc.query(
                "SELECT order_id, id, provider_ref FROM payments FORCE INDEX (by_order) WHERE order_id IN "
                        + Placeholders.of(orderIds),
                row -> {
                    List<String> ofOrder = references.computeIfAbsent(row.getString(1), id -> new ArrayList<>());
                    // An id of our own is in lower case, so the payments' index finds it.
                    if (!row.getString(2).matches("pay_[0-9a-f]+")) {
                        ofOrder.add(row.getString(2));
                    }
                    if (row.getString(3) != null) {
                        ofOrder.add(row.getString(3));
                    }
                },
                orderIds.toArray());
        return references;
    }

    List<String> ordersWithIdOrPayment(String id) {
        return jdbc.query(
                "SELECT id FROM orders WHERE id = ? UNION SELECT order_id FROM payments WHERE id = ?",
                (row, n) -> row.getString(1),
                id,
                id);
    }

    /** Writes only the differences from the terms that the orders have had. */
    void replaceTerms(Map<Long, Set<Long>> termsBySeq) {
        Map<Long, Set<Long>> before = storedTerms(termsBySeq.keySet());
        List<Entry> added = new ArrayList<>();
        List<Object[]> removed = new ArrayList<>();
        List<Object[]> changed = new ArrayList<>();
        termsBySeq.forEach((seq, terms) -> {
            Set<Long> old = before.getOrDefault(seq, Set.of());
            terms.stream().filter(term -> !old.contains(term)).forEach(term -> added.add(new Entry(term, seq)));
            old.stream().filter(term -> !terms.contains(term)).forEach(term -> removed.add(new Object[] {term, seq}));
            if (!terms.equals(old)) {
                ByteBuffer packed = ByteBuffer.allocate(terms.size() * Long.BYTES);
                terms.forEach(packed::putLong);
                changed.add(new Object[] {seq, packed.array()});
            }
        });
        added.sort(Comparator.comparingLong(Entry::term).thenComparingLong(Entry::seq));
        jdbc.batchUpdate("DELETE FROM search_terms WHERE term = ? AND seq = ?", removed);
        jdbc.batchUpdate(
                "INSERT IGNORE INTO search_terms (term, seq) VALUES (?, ?)",
                added.stream()
                        .map(entry -> new Object[] {entry.term(), entry.seq()})
                        .toList());
        jdbc.batchUpdate("REPLACE INTO search_orders (seq, terms) VALUES (?, ?)", changed);
    }

    private Map<Long, Set<Long>> storedTerms(Set<Long> seqs) {
        Map<Long, Set<Long>> terms = new HashMap<>();
        jdbc.query(
                "SELECT seq, terms FROM search_orders FORCE INDEX (PRIMARY) WHERE seq IN " + Placeholders.of(seqs),
                row -> {
                    Set<Long> ofOrder = new HashSet<>();
                    for (ByteBuffer packed = ByteBuffer.wrap(row.getBytes(2)); packed.hasRemaining(); ) {
                        ofOrder.add(packed.getLong());
                    }
                    terms.put(row.getLong(1), ofOrder);
                },
                seqs.toArray());
        return terms;
    }

    void addTimes(List<Searchable> orders) {
        List<Object[]> blocks = new ArrayList<>();
        orders.stream()
                .collect(Collectors.groupingBy(
                        order -> order.seq() / ORDERS_IN_A_BLOCK, Collectors.summarizingLong(Searchable::createdMs)))
                .forEach((block, times) -> blocks.add(new Object[] {block, times.getMin(), times.getMax()}));
        jdbc.batchUpdate("""
                INSERT INTO search_times (block, first_ms, last_ms) VALUES (?, ?, ?) ON DUPLICATE KEY UPDATE
                first_ms = LEAST(first_ms, VALUES(first_ms)), last_ms = GREATEST(last_ms, VALUES(last_ms))""", blocks);
    }

    /** A range that includes every order of the period that the index has read. */
    Range createdWithin(long fromMs, long toMs) {
        return jdbc.queryForObject(
                "SELECT COALESCE(MIN(block), -1), COALESCE(MAX(block), -1) FROM search_times"
                        + " WHERE last_ms >= ? AND first_ms < ?",
                (row, n) ->
                        new Range(row.getLong(1) * ORDERS_IN_A_BLOCK, (row.getLong(2) + 1) * ORDERS_IN_A_BLOCK - 1, 0),
                fromMs,
                toMs);
    }
}
