package dev.doorbuster.order.expiry;

import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.order.order.EndPending;
import java.util.List;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** There are no timers to lose: every instance asks the ledger, and the lock decides who acts. */
@Component
class ExpireOrders {
    private static final int BATCH = 1000;
    /** Each may have 200 SKUs, whose rows stay locked to the end of the batch. */
    private static final int CART_BATCH = 20;

    private final FaultLog faults = new FaultLog(ExpireOrders.class);
    private final Transactions transactions;
    private final SaleTable sales;
    private final OrderTable orders;
    private final EndPending endPending;
    private final GateSync gateSync;
    private final OutageCredit outages;

    ExpireOrders(
            Transactions transactions,
            SaleTable sales,
            OrderTable orders,
            EndPending endPending,
            GateSync gateSync,
            OutageCredit outages) {
        this.transactions = transactions;
        this.sales = sales;
        this.orders = orders;
        this.endPending = endPending;
        this.gateSync = gateSync;
        this.outages = outages;
    }

    @Scheduled(fixedDelay = 200)
    void expire() {
        boolean backlog = true;
        while (backlog && !Thread.currentThread().isInterrupted()) {
            backlog = false;
            long nowMs = outages.settleUpToNow();
            for (String saleId : orders.salesWithOverdue(nowMs)) {
                try {
                    backlog |= saleId.equals(Ids.CART) ? expireCartBatch(nowMs) : expireBatch(saleId, nowMs);
                } catch (RuntimeException e) {
                    faults.warn("Could not expire the orders of sale " + saleId, e);
                }
            }
        }
    }

    /** Returns true if more may be overdue. */
    private boolean expireBatch(String saleId, long nowMs) {
        boolean full = transactions.call(() -> {
            Sale sale = sales.lock(saleId);
            List<Order> overdue = orders.overdue(saleId, nowMs, BATCH);
            endPending.end(sale, overdue, OrderStatus.EXPIRED);
            return overdue.size() == BATCH;
        });
        gateSync.syncIfPossible(saleId);
        return full;
    }

    private boolean expireCartBatch(long nowMs) {
        List<Long> overdue = orders.overdue(Ids.CART, nowMs, CART_BATCH).stream()
                .map(Order::seq)
                .sorted()
                .toList();
        transactions.run(() -> {
            List<Order> pending = overdue.stream()
                    .map(orders::lock)
                    .filter(order -> order.status() == OrderStatus.PENDING_PAYMENT)
                    .toList();
            endPending.end(null, pending, OrderStatus.EXPIRED);
        });
        return overdue.size() == CART_BATCH;
    }
}
