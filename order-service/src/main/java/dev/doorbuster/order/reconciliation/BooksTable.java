package dev.doorbuster.order.reconciliation;

import static dev.doorbuster.order.provider.ProviderPaymentTable.IN_IDS;

import dev.doorbuster.order.provider.ProviderAccount.Kind;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;

/** Reads the shop's payments and refunds. Each attempt at a refund counts as one, as it does at the provider. */
@Mapper
interface BooksTable {

    String PAYMENTS = """
            SELECT 'PAYMENT' AS kind, p.seq, p.id, p.method, p.order_id, p.amount, p.currency,
                p.status = 'SUCCEEDED' AS done,
                p.status != 'SUCCEEDED' AND COALESCE(pp.state, 'ENDED') != 'ENDED' AS under_way,
                p.updated_ms, p.id AS payment_id, p.amount AS payment_amount, pp.reference AS payment_ref,
                pp.transaction_ref, NULL AS refund_ref
            FROM payments p LEFT JOIN provider_payments pp ON pp.id = p.id
            """;

    String REFUNDS = """
            SELECT 'REFUND' AS kind, a.seq, a.id, a.method, r.order_id, r.amount, r.currency,
                a.state = 'DONE' AS done, a.state IN ('WAITING', 'SENT', 'PENDING') AS under_way,
                a.since_ms AS updated_ms, a.payment_id, pp.amount AS payment_amount, pp.reference AS payment_ref,
                pp.transaction_ref, a.reference AS refund_ref
            FROM refund_attempts a STRAIGHT_JOIN refunds r ON r.id = a.refund_id
                STRAIGHT_JOIN provider_payments pp ON pp.id = a.payment_id
            """;

    int PAGE = 500;

    @Select("<script>" + PAYMENTS + "WHERE p.id" + IN_IDS + " UNION ALL " + REFUNDS + "WHERE a.id" + IN_IDS
            + "</script>")
    List<Booked> find(@Param("ids") List<String> ids);

    @Select("<script>" + PAYMENTS + "WHERE pp.transaction_ref" + IN_IDS + "</script>")
    List<Booked> paymentsWithTransactions(@Param("ids") List<String> transactions);

    /**
     * The next page by the time of the last change, after the row with {@code fromMs} and {@code afterSeq}. It has all
     * methods, so that no statement reads more than a page.
     */
    default List<Booked> page(Kind kind, long fromMs, long afterSeq, long toMs) {
        return kind == Kind.PAYMENT ? pageOfPayments(fromMs, afterSeq, toMs) : pageOfRefunds(fromMs, afterSeq, toMs);
    }

    @Select(PAYMENTS + """
            WHERE p.updated_ms >= #{fromMs} AND p.updated_ms < #{toMs} AND (p.updated_ms > #{fromMs} OR p.seq > #{afterSeq})
            ORDER BY p.updated_ms, p.seq LIMIT\s""" + PAGE)
    List<Booked> pageOfPayments(long fromMs, long afterSeq, long toMs);

    @Select(REFUNDS + """
            WHERE a.since_ms >= #{fromMs} AND a.since_ms < #{toMs} AND (a.since_ms > #{fromMs} OR a.seq > #{afterSeq})
            ORDER BY a.since_ms, a.seq LIMIT\s""" + PAGE)
    List<Booked> pageOfRefunds(long fromMs, long afterSeq, long toMs);
}
