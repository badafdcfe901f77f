package dev.doorbuster.order.statement;

import java.math.BigInteger;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** An order's id starts with its sale's, so the payments and refunds of a sale are one range of their index. */
@Mapper
interface StatementTable {
    record Orders(long sold, long held, BigInteger paidTotal) {}

    record Received(String currency, BigInteger amount) {}

    record Refunds(String currency, BigInteger requested, BigInteger done, BigInteger due) {}

    @Select("""
            SELECT COALESCE(SUM(IF(paid_ms IS NOT NULL AND reason IS NULL, quantity, 0)), 0) AS sold,
                   COALESCE(SUM(IF(status = 'PENDING_PAYMENT', quantity, 0)), 0) AS held,
                   COALESCE(SUM(IF(paid_ms IS NOT NULL, quantity * unit_price + shipping_fee, 0)), 0) AS paid_total
            FROM orders WHERE sale_id = #{saleId} AND status IN ('PENDING_PAYMENT', 'PAID', 'REFUNDED')""")
    Orders orders(String saleId);

    @Select("""
            SELECT currency, SUM(amount) AS amount FROM payments
            WHERE order_id LIKE CONCAT(#{saleId}, '-%') AND status = 'SUCCEEDED' GROUP BY currency""")
    List<Received> received(String saleId);

    @Select("""
            SELECT currency, SUM(IF(reason = 'REQUESTED', amount, 0)) AS requested,
                   SUM(IF(status = 'DONE', amount, 0)) AS done, SUM(IF(status = 'DONE', 0, amount)) AS due
            FROM refunds WHERE order_id LIKE CONCAT(#{saleId}, '-%') AND NOT (reason = 'REQUESTED' AND status = 'FAILED')
            GROUP BY currency""")
    List<Refunds> refunds(String saleId);
}
