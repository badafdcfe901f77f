package dev.doorbuster.seckill.audit;

import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.SaleItem;
import dev.doorbuster.common.ledger.Stock;
import dev.doorbuster.seckill.claim.GateState;
import java.util.List;

/** What the gate, the orders and the stock journal each say about one sale. */
record SaleRecords(GateState gate, List<OrderTable.Units> ordered, List<Stock> journaled, boolean settled) {

    Audit.Item audit(SaleItem item) {
        String sku = item.sku();
        long remaining = settled ? 0 : gate.left().getOrDefault(sku, 0L);
        long queued = gate.queued().getOrDefault(sku, 0L);
        long held = ordered(sku, OrderStatus.PENDING_PAYMENT);
        long sold = ordered(sku, OrderStatus.PAID) + ordered(sku, OrderStatus.REFUNDED);
        Stock expected = new Stock(sku, 0, item.returned() - item.quantity(), remaining + queued, held, sold);
        boolean balanced = remaining + queued + held + sold + item.returned() == item.quantity()
                && remaining + queued == item.remaining()
                && journaled.contains(expected);
        return new Audit.Item(sku, item.quantity(), remaining, queued, held, sold, item.returned(), balanced);
    }

    private long ordered(String sku, OrderStatus status) {
        return ordered.stream()
                .filter(row -> row.sku().equals(sku) && row.status() == status)
                .mapToLong(OrderTable.Units::units)
                .sum();
    }
}
