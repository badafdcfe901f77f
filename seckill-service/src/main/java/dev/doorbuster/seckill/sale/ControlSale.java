package dev.doorbuster.seckill.sale;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.ledger.HeartbeatTable;
import dev.doorbuster.common.ledger.Movement;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleItem;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.StockLedger;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.seckill.claim.GateState;
import dev.doorbuster.seckill.claim.ReadGate;
import dev.doorbuster.seckill.fallback.Grace;
import java.time.Clock;
import org.springframework.stereotype.Component;

/** Changes a sale's phase. Ending takes two steps, so that claims still queued keep their units: close, then settle. */
@Component
record ControlSale(
        Transactions transactions,
        SaleTable sales,
        StockLedger stock,
        GateSync gateSync,
        ReadGate gate,
        HeartbeatTable heartbeats,
        Grace grace,
        Clock clock) {
    void setPaused(String saleId, boolean paused) {
        transactions.run(() -> {
            Sale sale = sales.lock(saleId);
            if (sale.endedAt(clock.millis())) {
                throw Refusal.ENDED.problem().raise();
            }
            sales.advance(sale, paused ? Sale.Phase.PAUSED : Sale.Phase.ACTIVE);
        });
    }

    /** Closes the sale, and settles it if no claim can still arrive. Repeat while it is among the running sales. */
    void end(String saleId) {
        transactions.run(() -> {
            Sale sale = sales.lock(saleId);
            if (sale.phase() == Sale.Phase.ACTIVE || sale.phase() == Sale.Phase.PAUSED) {
                sales.advance(sale, Sale.Phase.CLOSED);
            }
        });
        GateState state = gate.syncedIfPossible(saleId).orElse(null);
        if (state == null) {
            transactions.run(() -> {
                Sale sale = sales.lock(saleId);
                if (!grace.lasts(sale, clock.millis())) {
                    settle(sale);
                }
            });
        } else if (state.pendingClaims() == 0 && state.phase() == Sale.Phase.SETTLED) {
            heartbeats.setSettling(saleId, false);
        } else if (state.pendingClaims() == 0 && state.phase() == Sale.Phase.CLOSED && !state.inGrace()) {
            // A closed gate takes no claim, so once nothing is pending, nothing ever will be.
            transactions.run(() -> settle(sales.lock(saleId)));
            gateSync.syncIfPossible(saleId);
        }
    }

    private void settle(Sale sale) {
        if (sale.phase() != Sale.Phase.CLOSED) {
            return;
        }
        sales.advance(sale, Sale.Phase.SETTLED);
        heartbeats.setSettling(sale.id(), true);
        for (SaleItem item : sales.items(sale.id())) {
            if (item.remaining() > 0) {
                stock.move(sale.id(), item.sku(), Movement.SETTLED, item.remaining());
            }
        }
    }
}
