package dev.doorbuster.order.order;

import dev.doorbuster.common.ledger.Movement;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.StockLedger;
import dev.doorbuster.common.ledger.Transactions;
import java.time.Clock;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** The one transition out of {@code PENDING_PAYMENT}: a reservation ends exactly once, and its units move with it. */
@Component
public class EndPending {
    private final SaleTable sales;
    private final OrderTable orders;
    private final StockLedger stock;
    private final Clock clock;

    EndPending(SaleTable sales, OrderTable orders, StockLedger stock, Clock clock) {
        this.sales = sales;
        this.orders = orders;
        this.stock = stock;
        this.clock = clock;
    }

    /**
     * Runs within the caller's transaction.
     *
     * @param pending orders of the sale, read as {@code PENDING_PAYMENT} after the caller's transaction locked it
     * @param status {@code PAID}, {@code CANCELLED} or {@code EXPIRED}
     */
    public void end(Sale locked, List<Order> pending, OrderStatus status) {
        if (pending.isEmpty()) {
            return;
        }
        long version = sales.advance(locked);
        Movement release =
                locked.phase() == Sale.Phase.SETTLED ? Movement.RELEASED_TO_PRODUCT : Movement.RELEASED_TO_SALE;
        Movement kind = status == OrderStatus.PAID ? Movement.PAID : release;
        pending.stream()
                .collect(Collectors.groupingBy(Order::sku, TreeMap::new, Collectors.summingLong(Order::quantity)))
                .forEach((sku, units) -> stock.move(locked.id(), sku, kind, units));
        Transactions.expectRows(pending.size(), orders.endPending(pending, status, version, clock.millis()));
    }
}
