package dev.doorbuster.seckill.audit;

import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleItem;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.StockTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.seckill.claim.GateState;
import dev.doorbuster.seckill.claim.ReadGate;
import dev.doorbuster.seckill.fallback.LostGates;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Compares a sale's gate, orders, journal and own counts. */
@Component
record AuditSale(
        Transactions transactions,
        SaleTable sales,
        OrderTable orders,
        StockTable stock,
        ReadGate gate,
        LostGates lost,
        Clock clock) {
    /** The sale's lock keeps the ledger from changing, so a difference is real even in the middle of a rush. */
    Audit whole(String saleId) {
        return transactions.call(() -> audit(
                sales.lock(saleId),
                lost.contains(saleId) ? null : gate.syncedIfPossible(saleId).orElse(null)));
    }

    /** Leaves the gate out, and therefore needs no lock. */
    Audit ledgerAlone(String saleId) {
        return transactions.inSnapshot(() -> audit(sales.get(saleId), null));
    }

    private Audit audit(Sale sale, @Nullable GateState atGate) {
        boolean settled = sale.phase() == Sale.Phase.SETTLED;
        List<SaleItem> items = sales.items(sale.id());
        GateState state = atGate == null ? GateState.ofLedger(sale, items) : atGate;
        SaleRecords records =
                new SaleRecords(state, orders.unitsByStatus(sale.id()), stock.journaledFor(sale.id()), settled);
        long waitedMs = state.pendingClaims() == 0 ? 0 : clock.millis() - state.oldestClaimMs();
        return Audit.of(
                items.stream()
                        .sorted(Comparator.comparingInt(SaleItem::ordinal))
                        .map(records::audit)
                        .toList(),
                settled,
                atGate == null ? "LEDGER" : "GATE",
                Math.max(0, waitedMs / 1000));
    }
}
