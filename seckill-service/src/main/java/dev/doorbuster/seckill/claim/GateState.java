package dev.doorbuster.seckill.claim;

import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleItem;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A gate's counts at one instant.
 *
 * @param holdMs how long a gateway may still answer from a notice that it has
 * @param left units on sale, by SKU
 * @param queued units in pending claims, by SKU
 * @param version the ledger's, as far as the gate has followed it
 * @param inGrace it was rebuilt a moment ago, and claims that it had lost may yet reach the ledger
 * @param whole its keys agree with each other
 */
public record GateState(
        Sale.Phase phase,
        long pendingClaims,
        long oldestClaimMs,
        long holdMs,
        Map<String, Long> left,
        Map<String, Long> queued,
        long version,
        boolean inGrace,
        boolean whole) {

    public GateState(
            Sale.Phase phase,
            long pendingClaims,
            long oldestClaimMs,
            long holdMs,
            Map<String, Long> left,
            Map<String, Long> queued) {
        this(phase, pendingClaims, oldestClaimMs, holdMs, left, queued, 0, false, true);
    }

    /** The state that the gate would have if all claims were stored. */
    public static GateState ofLedger(Sale sale, List<SaleItem> items) {
        return new GateState(
                sale.phase(),
                0,
                0,
                0,
                items.stream().collect(Collectors.toMap(SaleItem::sku, SaleItem::remaining)),
                Map.of());
    }
}
