package dev.doorbuster.order.refund;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import java.util.List;
import org.springframework.beans.factory.BeanFactory;

/** Lets the simulation request and report refunds, whose classes are package-private. */
public record RefundSteps(BeanFactory beans) {
    /** Null for {@code lines} refunds all that is left. */
    public Refund request(String orderId, Caller admin, List<Refund.Line> lines, boolean restock) {
        return beans.getBean(RequestRefund.class)
                .request(orderId, admin, new IdempotencyKey(Ids.random("")), new RefundRequest(null, restock, lines));
    }

    public void report(Refund refund, Refund.Status status) {
        beans.getBean(CloseRefund.class).close(refund, status);
    }
}
