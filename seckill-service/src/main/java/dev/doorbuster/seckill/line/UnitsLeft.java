package dev.doorbuster.seckill.line;

import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.seckill.claim.GateState;
import dev.doorbuster.seckill.claim.ReadGate;
import dev.doorbuster.seckill.fallback.LostGates;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Reads a sale's free units by SKU, including those that are kept for waiting tickets. */
@Component
public class UnitsLeft {
    private final ReadGate gate;
    private final LostGates lost;
    private final SaleTable sales;

    UnitsLeft(ReadGate gate, LostGates lost, SaleTable sales) {
        this.gate = gate;
        this.lost = lost;
        this.sales = sales;
    }

    /** Syncs the gate first. */
    public Map<String, Long> of(String saleId) {
        return state(saleId, gate::syncedIfPossible).left();
    }

    /** Does not sync the gate, so it is cheaper but may be a moment old. */
    public Map<String, Long> lastKnown(String saleId) {
        return state(saleId, gate::asItIs).left();
    }

    /** Whether the gate has claims that are not yet orders. */
    public boolean anyQueued(String saleId) {
        return state(saleId, gate::syncedIfPossible).pendingClaims() > 0;
    }

    private GateState state(String saleId, Function<String, Optional<GateState>> read) {
        Supplier<GateState> ofLedger = () -> GateState.ofLedger(sales.get(saleId), sales.items(saleId));
        try {
            return lost.contains(saleId) ? ofLedger.get() : read.apply(saleId).orElseGet(ofLedger);
        } catch (DataAccessException redisAway) {
            return ofLedger.get();
        }
    }
}
