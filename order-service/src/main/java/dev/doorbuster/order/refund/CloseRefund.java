package dev.doorbuster.order.refund;

import dev.doorbuster.common.ledger.EventLog;
import dev.doorbuster.common.ledger.Movement;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderLine;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.StockLedger;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.order.order.SaleTurns;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Records how a refund has ended. The order and its units change only once the money has gone back. */
@Component
public class CloseRefund {
    private final RefundTable refunds;
    private final OrderTable orders;
    private final SaleTurns turns;
    private final SaleTable sales;
    private final StockLedger stock;
    private final EventLog events;
    private final Clock clock;

    CloseRefund(
            RefundTable refunds,
            OrderTable orders,
            SaleTurns turns,
            SaleTable sales,
            StockLedger stock,
            EventLog events,
            Clock clock) {
        this.refunds = refunds;
        this.orders = orders;
        this.turns = turns;
        this.sales = sales;
        this.stock = stock;
        this.events = events;
        this.clock = clock;
    }

    public void close(Refund refund, Refund.Status status) {
        if (refund.reason() != Refund.Reason.REQUESTED || status != Refund.Status.DONE) {
            refunds.closeUnlessDone(refund.id(), status, clock.millis());
            return;
        }
        Order seen = Objects.requireNonNull(orders.find(refund.orderId()), "Stored orders are permanent");
        turns.change(seen, locked -> {
            Order order = orders.lock(seen.seq());
            refunds.closeUnlessDone(refund.id(), status, clock.millis());
            List<Refund> all = refunds.requestedFor(order.id());
            long left = order.total() - Refund.sum(all, Refund.Status.DONE);
            withdrawWhatExceeds(left, all);
            update(
                    locked.sale(),
                    order,
                    left <= 0 ? OrderStatus.REFUNDED : OrderStatus.PAID,
                    refund.restock() && !order.restocked());
        });
    }

    /** Say that a refund fails, is requested again, and then succeeds after all. The second one is then no longer due. */
    private void withdrawWhatExceeds(long left, List<Refund> oldestFirst) {
        long due = 0;
        for (Refund refund : oldestFirst) {
            if (refund.status() == Refund.Status.DUE && due + refund.amount() > left) {
                refunds.closeUnlessDone(refund.id(), Refund.Status.FAILED, clock.millis());
            } else if (refund.status() == Refund.Status.DUE) {
                due += refund.amount();
            }
        }
    }

    private void update(@Nullable Sale sale, Order order, OrderStatus status, boolean restock) {
        if (status == order.status() && !restock) {
            return;
        }
        long version = sale == null ? 0 : sales.advance(sale);
        if (restock) {
            order.lines().stream()
                    .sorted(Comparator.comparing(OrderLine::sku))
                    .forEach(line -> restock(sale, order, line));
        }
        Transactions.expectRows(
                1,
                refunds.markOrder(order, status, restock ? Order.RESTOCKED : order.reason(), version, clock.millis()));
        if (status != order.status()) {
            events.became(status, List.of(order), sale);
        }
    }

    private void restock(@Nullable Sale sale, Order order, OrderLine line) {
        if (sale == null) {
            stock.moveOutsideSales(line.sku(), Movement.RESTOCKED_TO_PRODUCT, line.quantity(), order.id());
        } else {
            boolean settled = sale.phase() == Sale.Phase.SETTLED;
            stock.move(
                    sale.id(),
                    line.sku(),
                    settled ? Movement.RESTOCKED_TO_PRODUCT : Movement.RESTOCKED_TO_SALE,
                    line.quantity());
        }
    }
}
