package dev.doorbuster.common.ledger;

import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Moves the units of many carts' orders at once, within the caller's transaction. Each SKU's counts change once, and
 * the journal still has a row for each line of each order.
 */
@Component
public class CartStock {
    private final JdbcTemplate jdbc;
    private final Clock clock;

    CartStock(JdbcTemplate jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
    }

    private record Entry(Stock change, Movement kind, String orderId) {}

    /** Locks the SKUs' rows in ascending order, and returns the available units of those that exist. */
    Map<String, Long> lockAvailable(Set<String> skus) {
        Map<String, Long> available = new HashMap<>();
        // A scan, which the optimizer may prefer in a small table, would wait for rows that are not asked for.
        jdbc.query(
                "SELECT sku, available FROM stock FORCE INDEX (PRIMARY) WHERE sku IN " + Placeholders.of(skus)
                        + " ORDER BY sku FOR UPDATE",
                row -> {
                    available.put(row.getString(1), row.getLong(2));
                },
                skus.toArray());
        return available;
    }

    /** The caller knows that the units are there. If they are not, the table's constraints end the transaction. */
    public void move(List<Order> orders, Function<Order, Movement> kindOf) {
        List<Entry> journal = new ArrayList<>();
        SortedMap<String, Stock> changes = new TreeMap<>();
        for (Order order : orders) {
            Movement kind = kindOf.apply(order);
            for (OrderLine line : order.lines()) {
                Stock change = kind.change(line.sku(), line.quantity());
                journal.add(new Entry(change, kind, order.id()));
                changes.merge(line.sku(), change, CartStock::sum);
            }
        }
        jdbc.batchUpdate(
                "UPDATE stock SET available = available + ?, held = held + ?, sold = sold + ? WHERE sku = ?",
                changes.values().stream()
                        .map(change -> new Object[] {change.available(), change.held(), change.sold(), change.sku()})
                        .toList());
        long nowMs = clock.millis();
        jdbc.batchUpdate("""
                INSERT INTO stock_movements (sku, kind, reason, available, allocated, held, sold, created_ms)
                VALUES (?, ?, ?, ?, 0, ?, ?, ?)""", journal, Integer.MAX_VALUE, (row, entry) -> {
            row.setString(1, entry.change().sku());
            row.setString(2, entry.kind().name());
            row.setString(3, entry.orderId());
            row.setLong(4, entry.change().available());
            row.setLong(5, entry.change().held());
            row.setLong(6, entry.change().sold());
            row.setLong(7, nowMs);
        });
    }

    /** A cart's order changes neither a SKU's total nor what sales have of it. */
    private static Stock sum(Stock one, Stock other) {
        return new Stock(
                one.sku(),
                0,
                one.available() + other.available(),
                0,
                one.held() + other.held(),
                one.sold() + other.sold());
    }
}
