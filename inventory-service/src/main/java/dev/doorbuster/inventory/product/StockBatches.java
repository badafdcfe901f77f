package dev.doorbuster.inventory.product;

import dev.doorbuster.common.ledger.Movement;
import dev.doorbuster.common.ledger.Placeholders;
import dev.doorbuster.common.ledger.Stock;
import dev.doorbuster.common.ledger.StockLedger;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Does what {@link StockLedger#adjust} does, for hundreds of SKUs with one statement, in the caller's transaction. */
@Component
public class StockBatches {
    /** A sale that starts within this time may start during the import, so it is treated as running. */
    private static final Duration LONGEST_IMPORT = Duration.ofMinutes(1);

    private final Queries queries;
    private final JdbcTemplate jdbc;
    private final Clock clock;

    StockBatches(Queries queries, JdbcTemplate jdbc, Clock clock) {
        this.queries = queries;
        this.jdbc = jdbc;
        this.clock = clock;
    }

    @Mapper
    interface Queries {
        @Select("""
                SELECT i.sku FROM sales s JOIN sale_items i ON i.sale_id = s.id
                WHERE s.phase IN ('ACTIVE', 'PAUSED', 'CLOSED') AND s.starts_ms <= #{startedByMs}
                UNION SELECT sku FROM orders FORCE INDEX (by_status) WHERE status = 'PENDING_PAYMENT'""")
        Set<String> inSales(long startedByMs);
    }

    /** It starts from the counts that {@link #lock} returned, or from zeros for a product that was just inserted. */
    public record Adjustment(Stock before, long delta, String reason) {}

    public Map<String, Stock> find(List<String> skus) {
        return select(skus, "");
    }

    /** Returns the SKUs of sales that have started and are not settled, and the SKUs of unpaid orders. */
    public Set<String> inSales() {
        return queries.inSales(clock.millis() + LONGEST_IMPORT.toMillis());
    }

    /** To avoid deadlocks, a caller with several batches locks them in ascending order of SKU. */
    public Map<String, Stock> lock(List<String> skus) {
        return select(skus, "ORDER BY sku FOR UPDATE");
    }

    /** The update is written as an insert, because the driver can merge only inserts into one statement. */
    public void adjust(List<Adjustment> adjustments) {
        jdbc.batchUpdate("""
                INSERT INTO stock (sku, total, available, allocated, held, sold) VALUES (?, ?, ?, ?, ?, ?)
                ON DUPLICATE KEY UPDATE total = VALUES(total), available = VALUES(available)""", adjustments, Integer.MAX_VALUE, (row, each) -> {
            Stock before = each.before();
            row.setString(1, before.sku());
            row.setLong(2, before.total() + each.delta());
            row.setLong(3, before.available() + each.delta());
            row.setLong(4, before.allocated());
            row.setLong(5, before.held());
            row.setLong(6, before.sold());
        });
        long nowMs = clock.millis();
        List<Adjustment> moved =
                adjustments.stream().filter(each -> each.delta() != 0).toList();
        jdbc.batchUpdate("""
                INSERT INTO stock_movements (sku, kind, reason, available, allocated, held, sold, created_ms)
                VALUES (?, ?, ?, ?, 0, 0, 0, ?)""", moved, Integer.MAX_VALUE, (row, each) -> {
            row.setString(1, each.before().sku());
            row.setString(2, Movement.ADJUSTED.name());
            row.setString(3, each.reason());
            row.setLong(4, each.delta());
            row.setLong(5, nowMs);
        });
    }

    /** In a small table MySQL may prefer a scan, which would also wait for the locked rows of other SKUs. */
    private Map<String, Stock> select(List<String> skus, String locking) {
        if (skus.isEmpty()) {
            return Map.of();
        }
        return jdbc
                .query(
                        "SELECT sku, total, available, allocated, held, sold FROM stock FORCE INDEX (PRIMARY) WHERE sku IN "
                                + Placeholders.of(skus) + " " + locking,
                        (row, number) -> new Stock(
                                row.getString(1),
                                row.getLong(2),
                                row.getLong(3),
                                row.getLong(4),
                                row.getLong(5),
                                row.getLong(6)),
                        skus.toArray())
                .stream()
                .collect(Collectors.toMap(Stock::sku, counts -> counts));
    }
}
