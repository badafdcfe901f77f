package dev.doorbuster.order.payment;

import dev.doorbuster.common.ledger.PlainReads;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
public interface PaymentTable extends PlainReads<Payment> {
    default @Nullable Payment find(String id) {
        return selectById(id);
    }

    /**
     * Kept for programs that call it.
     *
     * @deprecated payments are started in batches
     */
    @Deprecated
    @Select("SELECT COUNT(*) FROM payments WHERE order_id = #{orderId}")
    int countFor(String orderId);

    @Insert("""
            INSERT INTO payments (id, order_id, status, amount, currency, created_ms, updated_ms)
            VALUES (#{payment.id}, #{payment.orderId}, 'STARTED', #{payment.amount}, #{payment.currency}, #{nowMs}, #{nowMs})
            ON DUPLICATE KEY UPDATE id = id""")
    void startOrLock(Payment payment, long nowMs);

    /**
     * Kept for programs that call it.
     *
     * @deprecated payments are received in batches
     */
    @Deprecated
    @Update("""
            UPDATE payments SET status = 'SUCCEEDED', order_id = #{payment.orderId}, amount = #{payment.amount},
                currency = #{payment.currency}, provider_ref = #{payment.providerRef}, updated_ms = #{nowMs}
            WHERE id = #{payment.id} AND status <> 'SUCCEEDED'""")
    int succeedOnce(Payment payment, long nowMs);

    @Update("""
            UPDATE payments SET status = 'FAILED', provider_ref = #{providerRef}, updated_ms = #{nowMs}
            WHERE id = #{id} AND status = 'STARTED'""")
    void failIfStarted(String id, @Nullable String providerRef, long nowMs);
}
