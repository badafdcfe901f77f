package dev.doorbuster.order.statement;

import dev.doorbuster.order.export.TimeWindow;
import java.math.BigInteger;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/**
 * MySQL does all the sums, and gives a row for each currency. An order's id starts with its sale's, or with {@code cart},
 * so the payments and refunds of either are one range of their index.
 */
@Mapper
interface StatementTable {
    String ORDER_IN_WINDOW =
            " o.sale_id = #{saleId} AND o.created_ms >= #{window.fromMs} AND #{window.toMs} > o.created_ms ";

    /** Without a window, this also selects what was paid for an order that was never stored. */
    String OF_THE_ORDERS = " <if test='window.isBounded()'>JOIN orders o ON o.id = m.order_id AND" + ORDER_IN_WINDOW
            + "</if>" + " WHERE m.order_id LIKE CONCAT(#{saleId}, '-%') ";

    record Orders(String currency, long paid, long unpaid, long sold, long held, BigInteger paidTotal) {}

    record Received(String currency, BigInteger amount) {}

    record Refunds(String currency, BigInteger requested, BigInteger done, BigInteger due) {}

    @Select("""
            SELECT currency, SUM(paid_ms IS NOT NULL) AS paid, SUM(status = 'PENDING_PAYMENT') AS unpaid,
                   SUM(IF(paid_ms IS NOT NULL AND reason IS NULL, quantity - restocked_units, 0)) AS sold,
                   SUM(IF(status = 'PENDING_PAYMENT', quantity, 0)) AS held,
                   SUM(IF(paid_ms IS NOT NULL, quantity * unit_price + shipping_fee, 0)) AS paid_total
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
                       AS paid_total
            FROM orders o, JSON_TABLE(o.cart_lines, '$[*]' COLUMNS (n FOR ORDINALITY, quantity BIGINT PATH '$.quantity',
                unit_price BIGINT PATH '$.unitPrice', discount BIGINT PATH '$.discount')) l
            WHERE o.status IN ('PENDING_PAYMENT', 'PAID', 'REFUNDED') AND""" + ORDER_IN_WINDOW + "GROUP BY o.currency")
    List<Orders> ordersOfCarts(String saleId, TimeWindow window);

    @Select("<script>SELECT m.currency, SUM(m.amount) AS amount FROM payments m" + OF_THE_ORDERS
            + "AND m.status = 'SUCCEEDED' GROUP BY m.currency</script>")
    List<Received> received(String saleId, TimeWindow window);

    @Select("""
            <script>SELECT m.currency, SUM(IF(m.reason = 'REQUESTED', m.amount, 0)) AS requested,
                SUM(IF(m.status = 'DONE', m.amount, 0)) AS done, SUM(IF(m.status = 'DONE', 0, m.amount)) AS due
            FROM refunds m""" + OF_THE_ORDERS
            + "AND NOT (m.reason = 'REQUESTED' AND m.status = 'FAILED') GROUP BY m.currency</script>")
    List<Refunds> refunds(String saleId, TimeWindow window);
}
