package dev.doorbuster.order.expiry;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import org.springframework.beans.factory.BeanFactory;

/** Lets the simulation expire orders and move their deadlines, whose classes are package-private. */
public record ExpirySteps(BeanFactory beans) {
    public void expire() {
        beans.getBean(ExpireOrders.class).wake();
    }

    /** If the last call was over 3 s ago, the time in between counts as an outage of MySQL. */
    public void reachMysql() {
        beans.getBean(PostponeDeadlines.class).catchUp();
    }

    public void extend(String saleId, Caller admin, int seconds) {
        beans.getBean(ExtensionRoutes.class)
                .extend(saleId, admin, new IdempotencyKey(Ids.random("")), new ExtensionRoutes.Extension(seconds));
    }
}
