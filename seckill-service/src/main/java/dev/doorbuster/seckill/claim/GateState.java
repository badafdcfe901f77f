package dev.doorbuster.seckill.claim;

import dev.doorbuster.common.ledger.Sale;
import java.util.Map;

/**
 * A gate's counts at one instant.
 *
 * @param holdMs how long a gateway may still answer from a notice that it has
 * @param left units on sale, by SKU
 * @param queued units in pending claims, by SKU
 */
public record GateState(
        Sale.Phase phase,
        long pendingClaims,
        long oldestClaimMs,
        long holdMs,
        Map<String, Long> left,
        Map<String, Long> queued) {}
