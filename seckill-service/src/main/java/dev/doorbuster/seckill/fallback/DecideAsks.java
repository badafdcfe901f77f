package dev.doorbuster.seckill.fallback;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.ledger.Claim;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.seckill.claim.Ask;
import dev.doorbuster.seckill.claim.ClaimStock;
import dev.doorbuster.seckill.claim.Verdict;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/**
 * Sends requests to the gate, and remembers the claims that it accepts. The ledger decides instead while the gate is
 * out of reach, and once a settled sale has left Redis.
 */
@Component
public class DecideAsks {
    private final ClaimStock gate;
    private final SellFromLedger ledger;
    private final LostGates lost;
    private final RememberedClaims remembered;
    private final DistributionSummary gateBatches;
    private final DistributionSummary ledgerBatches;

    DecideAsks(
            ClaimStock gate,
            SellFromLedger ledger,
            LostGates lost,
            RememberedClaims remembered,
            MeterRegistry metrics) {
        this.gate = gate;
        this.ledger = ledger;
        this.lost = lost;
        this.remembered = remembered;
        this.gateBatches = metrics.summary("doorbuster.batch.asks", "path", "gate");
        this.ledgerBatches = metrics.summary("doorbuster.batch.asks", "path", "ledger");
    }

    /** One verdict for each ask, in order. */
    public List<Verdict> ask(String saleId, List<Ask> asks, long nowMs) {
        if (asks.isEmpty()) {
            return List.of();
        }
        if (!lost.contains(saleId)) {
            try {
                Optional<List<Verdict>> verdicts = atGate(saleId, asks, nowMs);
                if (verdicts.isPresent()) {
                    return counted(gateBatches, saleId, verdicts.get());
                }
            } catch (DataAccessException e) {
                // The gate may have accepted claims before it failed.
                // They get the same ids in the ledger, so they count once.
                lost.add(saleId, e);
            }
        }
        return counted(ledgerBatches, saleId, ledger.ask(saleId, asks, nowMs));
    }

    private static List<Verdict> counted(DistributionSummary batches, String saleId, List<Verdict> verdicts) {
        if (!Ids.isScratchSale(saleId)) {
            batches.record(verdicts.size());
        }
        return verdicts;
    }

    private Optional<List<Verdict>> atGate(String saleId, List<Ask> asks, long nowMs) {
        if (!remembered.reserve(asks.size())) {
            return Optional.of(Verdict.allRefused(asks, Refusal.BACKLOG_FULL));
        }
        List<Claim> queued = new ArrayList<>();
        try {
            Optional<List<Verdict>> answered = gate.askUnlessFinished(saleId, asks, nowMs);
            List<Verdict> verdicts = answered.orElse(List.of());
            for (int i = 0; i < verdicts.size(); i++) {
                Ask ask = asks.get(i);
                // A withdrawal or a ticket's claim is stored before anyone hears of it.
                if (ask.kind() != Ask.Kind.WITHDRAW
                        && ask.kind() != Ask.Kind.TURN
                        && verdicts.get(i).status().equals(OrderStatus.QUEUED.name())) {
                    queued.add(
                            new Claim(verdicts.get(i).orderId(ask), ask.buyerId(), ask.sku(), ask.quantity(), nowMs));
                }
            }
            return answered;
        } finally {
            remembered.fill(asks.size(), saleId, queued);
        }
    }
}
