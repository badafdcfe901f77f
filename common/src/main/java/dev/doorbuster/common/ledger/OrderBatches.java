package dev.doorbuster.common.ledger;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.stereotype.Component;

/** Reads and writes a thousand orders in one statement. It uses JDBC, because MyBatis is slow with many parameters. */
@Component
record OrderBatches(JdbcTemplate jdbc) {
    private static final String SELECT_EARLIER =
            "SELECT id, buyer_id, status, sku, quantity, reason, restocked_units FROM orders";
    private static final RowMapper<EarlierOrder> EARLIER = (row, index) -> new EarlierOrder(
            row.getString(1),
            row.getString(2),
            OrderStatus.valueOf(row.getString(3)),
            row.getString(4),
            row.getInt(5),
            Order.RESTOCKED.equals(row.getString(6)) ? row.getInt(5) : row.getInt(7));

    /**
     * The orders that the buyers already have in the sale. An order's id is a hash over its buyer, so a claim
     * that is already stored is among them.
     */
    List<EarlierOrder> earlier(String saleId, List<String> buyerIds) {
        // A new sale has no statistics yet, and the optimizer would scan all of its orders for every batch.
        return jdbc.query(
                SELECT_EARLIER + " FORCE INDEX (by_buyer)" + " WHERE sale_id = ? AND buyer_id IN "
                        + Placeholders.of(buyerIds),
                EARLIER,
                Stream.concat(Stream.of(saleId), buyerIds.stream()).toArray());
    }

    List<EarlierOrder> startingWith(List<String> idPrefixes) {
        return jdbc.query(
                SELECT_EARLIER + " FORCE INDEX (id) WHERE "
                        + String.join(" OR ", Collections.nCopies(idPrefixes.size(), "id LIKE ?")),
                EARLIER,
                idPrefixes.stream().map(prefix -> prefix + "%").toArray());
    }

    /** The driver rewrites this batch into one multi-row insert. */
    void insert(List<Order> orders, long version) {
        jdbc.batchUpdate("""
                INSERT INTO orders (id, sale_id, sale_version, buyer_id, status, reason, sku, quantity, unit_price,
                    shipping_fee, currency, pay_by_ms, paid_ms, created_ms, updated_ms, cart_lines, as_bought,
                    shipping_address)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""", orders, Integer.MAX_VALUE, (row, order) -> {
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
            row.setString(16, order.cartLines());
            row.setString(17, order.asBought());
            row.setString(18, order.shippingAddress());
        });
    }
}
