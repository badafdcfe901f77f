package dev.doorbuster.common.ledger;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import dev.doorbuster.common.gate.Timing;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.ibatis.annotations.Arg;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.ResultMap;
import org.apache.ibatis.annotations.Results;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** Orders are inserted by {@link OrderIntake} and {@link CartIntake} alone. */
@Mapper
public interface OrderTable {
    String OUTAGE_BEGUN_MS = "#{fromMs} + " + 2 * Timing.RECHECK_MS;

    @Select("SELECT * FROM orders WHERE id = #{id}")
    @Nullable
    Order find(String id);

    @Select("<script>SELECT * FROM orders FORCE INDEX (id) WHERE id IN"
            + " <foreach collection='ids' item='id' open='(' separator=',' close=')'>#{id}</foreach></script>")
    // Spelt out, since MyBatis would match columns to parameters again for every row.
    @Results(id = "order")
    @Arg(column = "seq", javaType = long.class)
    @Arg(column = "id", javaType = String.class)
    @Arg(column = "sale_id", javaType = String.class)
    @Arg(column = "buyer_id", javaType = String.class)
    @Arg(column = "status", javaType = OrderStatus.class)
    @Arg(column = "reason", javaType = String.class)
    @Arg(column = "sku", javaType = String.class)
    @Arg(column = "quantity", javaType = int.class)
    @Arg(column = "unit_price", javaType = long.class)
    @Arg(column = "shipping_fee", javaType = long.class)
    @Arg(column = "currency", javaType = String.class)
    @Arg(column = "shipping_address", javaType = String.class)
    @Arg(column = "pay_by_ms", javaType = Long.class)
    @Arg(column = "paid_ms", javaType = Long.class)
    @Arg(column = "created_ms", javaType = long.class)
    @Arg(column = "updated_ms", javaType = long.class)
    @Arg(column = "cart_lines", javaType = String.class)
    @Arg(column = "as_bought", javaType = String.class)
    @Arg(column = "shipment", javaType = String.class)
    @Arg(column = "restocked_units", javaType = int.class)
    @Arg(column = "restocked_lines", javaType = String.class)
    List<Order> withIds(@Param("ids") Collection<String> ids);

    /** Those of the orders that are stored, by id. */
    default Map<String, Order> findAll(Collection<String> ids) {
        return ids.isEmpty() ? Map.of() : byId(withIds(ids));
    }

    /**
     * As {@link #findAll}, but without those whose titles, options and promotions take over 16,000 bytes. One cart's order
     * can have a megabyte of them, so a batch of such orders would not fit the heap.
     */
    default Map<String, Order> findShort(Collection<String> ids) {
        return ids.isEmpty() ? Map.of() : byId(shortWithIds(ids));
    }

    @Select("<script>SELECT * FROM orders FORCE INDEX (id) WHERE 16000 >= COALESCE(LENGTH(as_bought), 0) AND id IN"
            + " <foreach collection='ids' item='id' open='(' separator=',' close=')'>#{id}</foreach></script>")
    @ResultMap("order")
    List<Order> shortWithIds(@Param("ids") Collection<String> ids);

    /** The orders as they stand once their rows are locked, by id. */
    default Map<String, Order> lockAll(List<Order> stored) {
        return byId(lockBySeq(seqs(stored)));
    }

    @Select("SELECT * FROM orders FORCE INDEX (PRIMARY) WHERE seq IN (${seqs}) ORDER BY seq FOR UPDATE")
    @ResultMap("order")
    List<Order> lockBySeq(@Param("seqs") String seqs);

    private static Map<String, Order> byId(List<Order> orders) {
        return orders.stream().collect(Collectors.toMap(Order::id, order -> order));
    }

    /** Numbers are safe as text, and a thousand parameters would cost MyBatis more than the statement costs MySQL. */
    private static String seqs(List<Order> orders) {
        return orders.stream().map(order -> Long.toString(order.seq())).collect(Collectors.joining(","));
    }

    /** For carts' orders, which have no sale to lock, and for the sum of an order's refunds. */
    @Select("SELECT * FROM orders WHERE seq = #{seq} FOR UPDATE")
    Order lock(long seq);

    /**
     * Kept for programs that call it.
     *
     * @deprecated {@link CartIntake} stores carts' orders in batches
     */
    @Deprecated
    @Insert("""
            INSERT INTO orders (id, sale_id, sale_version, buyer_id, status, sku, quantity, unit_price, shipping_fee,
                                currency, pay_by_ms, paid_ms, created_ms, updated_ms, cart_lines)
            VALUES (#{id}, #{saleId}, 0, #{buyerId}, #{status}, '', 0, 0, #{shippingFee},
                    #{currency}, #{payByMs}, #{paidMs}, #{createdMs}, #{updatedMs}, #{cartLines})""")
    void insertFromCart(Order order);

    @Select("SELECT * FROM orders ${ew.customSqlSegment}")
    List<Order> select(@Param("ew") QueryWrapper<Order> query);

    /**
     * Orders and withdrawals, in the order of their stamps: one that changes meanwhile moves ahead of the reader, never
     * behind. A withdrawal's {@code seq} is negated, so that it cannot equal an order's.
     */
    @Select("""
            (SELECT seq, id, CASE WHEN reason = 'RESTOCKED' THEN CONCAT(status, '/', reason)
                                  WHEN restocked_units > 0 THEN CONCAT(status, '/', restocked_units)
                                  ELSE status END AS status,
                sale_version, quantity, created_ms, sku, buyer_id FROM orders FORCE INDEX (by_stamp)
                WHERE sale_id = #{saleId} AND (sale_version > #{version} OR (sale_version = #{version} AND seq > #{seq}))
                ORDER BY sale_version, seq LIMIT #{limit})
            UNION ALL
            (SELECT -seq, id, status, sale_version, quantity, created_ms, sku, '' FROM sale_withdrawals
                WHERE sale_id = #{saleId} AND (sale_version > #{version} OR (sale_version = #{version} AND -seq > #{seq})))
            ORDER BY sale_version, seq LIMIT #{limit}""")
    // Spelt out, since MyBatis would match columns to parameters again for every row.
    @Arg(column = "seq", javaType = long.class)
    @Arg(column = "id", javaType = String.class)
    @Arg(column = "status", javaType = String.class)
    @Arg(column = "sale_version", javaType = long.class)
    @Arg(column = "quantity", javaType = int.class)
    @Arg(column = "created_ms", javaType = long.class)
    @Arg(column = "sku", javaType = String.class)
    @Arg(column = "buyer_id", javaType = String.class)
    List<StoredClaim> claimsChangedAfter(String saleId, long version, long seq, int limit);

    /** Null if no order is unpaid. */
    @Select("SELECT MIN(pay_by_ms) FROM orders FORCE INDEX (by_deadline) WHERE status = 'PENDING_PAYMENT'")
    @Nullable
    Long firstDeadlineMs();

    @Select("""
            SELECT DISTINCT sale_id FROM orders FORCE INDEX (by_deadline)
            WHERE status = 'PENDING_PAYMENT' AND pay_by_ms <= #{nowMs}""")
    List<String> salesWithOverdue(long nowMs);

    @Select("""
            SELECT * FROM orders FORCE INDEX (by_deadline)
            WHERE status = 'PENDING_PAYMENT' AND pay_by_ms <= #{nowMs} AND sale_id = #{saleId} LIMIT #{limit}""")
    @ResultMap("order")
    List<Order> overdue(String saleId, long nowMs, int limit);

    /** Without those that a refund has put back. */
    @Select("""
            SELECT sku, status, SUM(IF(reason = 'RESTOCKED', 0, quantity - restocked_units)) AS units FROM orders
            WHERE sale_id = #{saleId} GROUP BY sku, status""")
    List<Units> unitsByStatus(String saleId);

    record Units(String sku, OrderStatus status, long units) {}

    default int endPending(List<Order> orders, OrderStatus status, long version, long nowMs) {
        return endPendingBySeq(seqs(orders), status, version, nowMs);
    }

    @Update("""
            UPDATE orders FORCE INDEX (PRIMARY) SET status = #{status}, sale_version = #{version}, updated_ms = #{nowMs},
              paid_ms = IF(#{status} = 'PAID', #{nowMs}, NULL)
            WHERE status = 'PENDING_PAYMENT' AND seq IN (${seqs})""")
    int endPendingBySeq(String seqs, OrderStatus status, long version, long nowMs);

    /**
     * Gives unpaid orders the time that an outage of MySQL has taken from them. The outage began within two regular checks
     * after {@code fromMs}. An order that was stored after it has its whole payment window ahead, and is left alone. An older
     * order is recognised also if it has changed since, for instance by a new address: its deadline is then no longer one
     * window after its last change.
     */
    @Update("""
            UPDATE orders FORCE INDEX (by_deadline)
            SET pay_by_ms = pay_by_ms + #{untilMs} - #{fromMs}, updated_ms = GREATEST(updated_ms, #{untilMs})
            WHERE status = 'PENDING_PAYMENT' AND pay_by_ms > #{fromMs}
            """ + " AND created_ms < " + OUTAGE_BEGUN_MS + " AND (updated_ms < " + OUTAGE_BEGUN_MS + " " + """
            OR NOT EXISTS (SELECT 1 FROM sales s
                WHERE s.id = orders.sale_id AND s.payment_window_seconds * 1000 = orders.pay_by_ms - orders.updated_ms))""")
    int postponeDeadlines(long fromMs, long untilMs);

    /**
     * Kept for programs that call it.
     *
     * @deprecated the order service saves addresses in batches
     */
    @Deprecated
    @Update("""
            UPDATE orders SET shipping_address = #{address}, updated_ms = #{nowMs}
            WHERE id = #{id}
                AND (#{always} OR status = 'PENDING_PAYMENT' OR (status = 'PAID' AND shipping_address IS NULL)
                    OR shipping_address = #{address})""")
    int setAddressIfOpen(String id, String address, boolean always, long nowMs);
}
