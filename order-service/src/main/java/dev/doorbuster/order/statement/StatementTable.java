package dev.doorbuster.order.statement;

import dev.doorbuster.order.export.TimeWindow;
import java.math.BigInteger;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/**
 * MySQL does all the sums, and gives a row for each currency. The queries name their indexes. Carts' orders can be most of
 * a table, and reading that through an index takes far longer than reading it whole.
 */
@Mapper
interface StatementTable {
    String ORDER_IN_WINDOW =
            " o.sale_id = #{saleId} AND o.created_ms >= #{window.fromMs} AND #{window.toMs} > o.created_ms ";

    /**
     * The orders' rows in {@code table}, as {@code m}. An order's id starts with its sale's, or with {@code cart}. So without
     * a window we need no join, and also find what was paid for an order that was never stored.
     */
    String FROM_ROWS_OF_THE_ORDERS = """
            <choose><when test='window.isBounded()'>
                FROM orders o FORCE INDEX (PRIMARY) STRAIGHT_JOIN ${table} m FORCE INDEX (by_order) ON m.order_id = o.id
                WHERE o.seq BETWEEN #{span.firstSeq} AND #{span.lastSeq} AND""" + ORDER_IN_WINDOW + """
            </when><otherwise>
                FROM ${table} m USE INDEX (<if test='saleId != "cart"'>by_order</if>)
                WHERE m.order_id LIKE CONCAT(#{saleId}, '-%')
            </otherwise></choose>
            """;

    record Orders(
            String currency,
            long paid,
            long unpaid,
            long sold,
            long held,
            BigInteger paidTotal,
            long firstSeq,
            long lastSeq) {}

    /** Where in their table the orders are, so that only the first query has to look for those of a window. */
    record Span(long firstSeq, long lastSeq) {
        static Span of(List<Orders> orders) {
            return new Span(
                    orders.stream().mapToLong(Orders::firstSeq).min().orElse(0),
                    orders.stream().mapToLong(Orders::lastSeq).max().orElse(0));
        }
    }

    record Received(String currency, BigInteger amount) {}

    record Refunds(String currency, BigInteger requested, BigInteger done, BigInteger due) {}

    @Select("""
            SELECT currency, SUM(paid_ms IS NOT NULL) AS paid, SUM(status = 'PENDING_PAYMENT') AS unpaid,
                   SUM(IF(paid_ms IS NOT NULL AND reason IS NULL, quantity - restocked_units, 0)) AS sold,
                   SUM(IF(status = 'PENDING_PAYMENT', quantity, 0)) AS held,
                   SUM(IF(paid_ms IS NOT NULL, quantity * unit_price + shipping_fee, 0)) AS paid_total,
                   MIN(seq) AS first_seq, MAX(seq) AS last_seq
            FROM orders WHERE sale_id = #{saleId} AND status IN ('PENDING_PAYMENT', 'PAID', 'REFUNDED')
            GROUP BY currency""")
    List<Orders> ordersOfSale(String saleId);

    /** The join has a row for each line of an order. What the order has only once is counted in its first line. */
    @Select("""
            SELECT o.currency, SUM(o.paid_ms IS NOT NULL AND l.n = 1) AS paid,
                   SUM(o.status = 'PENDING_PAYMENT' AND l.n = 1) AS unpaid,
                   SUM(IF(o.paid_ms IS NOT NULL AND o.reason IS NULL, l.quantity - IF(l.n = 1, o.restocked_units, 0), 0)) AS sold,
                   SUM(IF(o.status = 'PENDING_PAYMENT', l.quantity, 0)) AS held,
                   SUM(IF(o.paid_ms IS NOT NULL, l.quantity * l.unit_price - l.discount + IF(l.n = 1, o.shipping_fee, 0), 0))
                       AS paid_total,
                   MIN(o.seq) AS first_seq, MAX(o.seq) AS last_seq
            FROM orders o USE INDEX (), JSON_TABLE(o.cart_lines, '$[*]' COLUMNS (n FOR ORDINALITY, quantity BIGINT PATH '$.quantity',
                unit_price BIGINT PATH '$.unitPrice', discount BIGINT PATH '$.discount')) l
            WHERE""" + ORDER_IN_WINDOW + "GROUP BY o.currency")
    List<Orders> ordersOfCarts(String saleId, TimeWindow window);

    @Select("<script><bind name='table' value='\"payments\"'/>SELECT m.currency, SUM(m.amount) AS amount "
            + FROM_ROWS_OF_THE_ORDERS + "AND m.status = 'SUCCEEDED' GROUP BY m.currency</script>")
    List<Received> received(String saleId, TimeWindow window, Span span);

    @Select("""
            <script><bind name='table' value='"refunds"'/>
            SELECT m.currency, SUM(IF(m.reason = 'REQUESTED', m.amount, 0)) AS requested,
                SUM(IF(m.status = 'DONE', m.amount, 0)) AS done, SUM(IF(m.status = 'DONE', 0, m.amount)) AS due
            """ + FROM_ROWS_OF_THE_ORDERS
            + "AND NOT (m.reason = 'REQUESTED' AND m.status = 'FAILED') GROUP BY m.currency</script>")
    List<Refunds> refunds(String saleId, TimeWindow window, Span span);
}
