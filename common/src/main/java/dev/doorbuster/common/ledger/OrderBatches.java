package dev.doorbuster.common.ledger;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.stereotype.Component;

/** The statements that carry a thousand orders each. Plain JDBC, since MyBatis evaluates an expression per parameter. */
@Component
class OrderBatches {
    private final JdbcTemplate jdbc;

    OrderBatches(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    Set<String> knownIds(List<Claim> claims) {
        return new HashSet<>(jdbc.query(
                "SELECT id FROM orders WHERE id IN " + placeholders(claims.size()),
                (row, index) -> row.getString(1),
                claims.stream().map(Claim::id).toArray()));
    }

    /** What counts against each buyer's limit, over all items of the sale. */
    Map<String, Long> unitsByBuyer(String saleId, List<Claim> claims) {
        Map<String, Long> units = new HashMap<>();
        // A new sale has no statistics yet, and the optimizer would scan all of its orders for every batch.
        jdbc.query(
                "SELECT buyer_id, quantity FROM orders FORCE INDEX (by_buyer) WHERE sale_id = ?"
                        + " AND status IN ('PENDING_PAYMENT', 'PAID') AND buyer_id IN " + placeholders(claims.size()),
                (RowCallbackHandler) row -> units.merge(row.getString(1), row.getLong(2), Long::sum),
                Stream.concat(Stream.of(saleId), claims.stream().map(Claim::buyerId))
                        .toArray());
        return units;
    }

    /** The driver rewrites this batch into one multi-row insert. */
    void insert(List<Order> orders, long version) {
        jdbc.batchUpdate("""
                INSERT INTO orders (id, sale_id, sale_version, buyer_id, status, reason, sku, quantity, unit_price,
                    shipping_fee, currency, pay_by_ms, paid_ms, created_ms, updated_ms)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""", orders, Integer.MAX_VALUE, (row, order) -> {
            row.setString(1, order.id());
            row.setString(2, order.saleId());
            row.setLong(3, version);
            row.setString(4, order.buyerId());
            row.setString(5, order.status().name());
            row.setString(6, order.reason());
            row.setString(7, order.sku());
            row.setInt(8, order.quantity());
            row.setLong(9, order.unitPrice());
            row.setLong(10, order.shippingFee());
            row.setString(11, order.currency());
            row.setObject(12, order.payByMs());
            row.setObject(13, order.paidMs());
            row.setLong(14, order.createdMs());
            row.setLong(15, order.updatedMs());
        });
    }

    private static String placeholders(int count) {
        return "(" + "?,".repeat(count - 1) + "?)";
    }
}
