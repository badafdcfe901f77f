package dev.doorbuster.order.refund;

import dev.doorbuster.common.ledger.EventLog;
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
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Brings an order's status and its units in line with its refunds, within the caller's transaction. */
@Component
record UpdateRefundedOrder(
        RefundTable refunds, OrderTable orders, SaleTable sales, StockLedger stock, EventLog events, Clock clock) {
    /**
     * The caller has locked the sale, which is null for a cart's order, and then the order. It syncs the gate afterwards.
     * Returns whether the order has changed.
     */
    boolean update(@Nullable Sale sale, Order order) {
        OrderRefunds all = new OrderRefunds(order, refunds.requestedFor(order.id()));
        long nowMs = clock.millis();
        all.noLongerDue().forEach(refund -> refunds.closeUnlessDone(refund.id(), Refund.Status.FAILED, nowMs));
        OrderStatus status = all.status();
        SortedMap<String, Integer> back = all.unitsBack();
        boolean restocks = !back.equals(order.restockedBySku());
        if (status == order.status() && !restocks) {
            return false;
        }
        long version = sale == null ? 0 : sales.advance(sale);
        if (restocks) {
            restock(sale, order, back);
        }
        String reason = all.allUnitsBack() ? Order.RESTOCKED : order.reason();
        Transactions.expectRows(1, refunds.markOrder(order, status, reason, version, nowMs));
        if (status == OrderStatus.REFUNDED && order.status() != status) {
            events.became(status, List.of(orders.lock(order.seq())), sale);
        }
        return true;
    }

    /** {@code back} includes the units that earlier refunds have put back. */
    private void restock(@Nullable Sale sale, Order order, SortedMap<String, Integer> back) {
        Map<String, Integer> before = order.restockedBySku();
        back.forEach((sku, units) -> {
            int more = units - before.getOrDefault(sku, 0);
            if (more > 0) {
                move(sale, order, sku, more);
            }
        });
        refunds.markRestocked(
                order.seq(),
                back.values().stream().mapToInt(Integer::intValue).sum(),
                order.fromCart() ? JsonMapper.shared().writeValueAsString(back) : null);
    }

    private void move(@Nullable Sale sale, Order order, String sku, int units) {
        if (sale == null) {
            stock.moveOutsideSales(sku, Movement.RESTOCKED_TO_PRODUCT, units, order.id());
        } else {
            boolean settled = sale.phase() == Sale.Phase.SETTLED;
            stock.move(sale.id(), sku, settled ? Movement.RESTOCKED_TO_PRODUCT : Movement.RESTOCKED_TO_SALE, units);
        }
    }
}
