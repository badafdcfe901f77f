package dev.doorbuster.common.ledger;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * Counts which orders use which promotions, also where there is no limit yet. A promotion's row lock guards its total
 * and every buyer's count. Take and release in the order's transaction, after locking its stock.
 */
@Component
public class PromotionUses {
    private final PromotionUseTable table;
    private final PromotionRevision revisions;

    PromotionUses(PromotionUseTable table, PromotionRevision revisions) {
        this.table = table;
        this.revisions = revisions;
    }

    /** One use of each promotion, or 409 {@code PROMOTION_EXHAUSTED}. */
    public void take(String orderId, String buyerId, List<String> promotionIds) {
        if (promotionIds.isEmpty()) {
            return;
        }
        List<PromotionUseTable.Limits> locked = table.lock(promotionIds);
        Transactions.expectRows(promotionIds.size(), locked.size());
        Map<String, Integer> ofBuyer =
                locked.stream().anyMatch(each -> each.maxUsesPerBuyer() != null) ? of(buyerId) : Map.of();
        for (var promotion : locked) {
            if (promotion.spentAfter(0)) {
                throw exhausted("Promotion " + promotion.id() + " has no uses left.");
            }
            Integer limit = promotion.maxUsesPerBuyer();
            if (limit != null && ofBuyer.getOrDefault(promotion.id(), 0) >= limit) {
                throw exhausted("Promotion " + promotion.id() + " has no uses left for this buyer.");
            }
        }
        table.insert(orderId, buyerId, promotionIds);
        count(locked, 1);
    }

    /** Gives back whatever uses the orders still have. The caller holds the orders' locks. */
    public void release(List<String> orderIds) {
        Map<String, Integer> freed = orderIds.isEmpty() ? Map.of() : byPromotion(table.ofOrders(orderIds));
        if (freed.isEmpty()) {
            return;
        }
        List<PromotionUseTable.Limits> locked = table.lock(List.copyOf(freed.keySet()));
        Transactions.expectRows(
                freed.values().stream().mapToInt(Integer::intValue).sum(), table.delete(orderIds));
        locked.stream()
                .collect(Collectors.groupingBy(promotion -> freed.getOrDefault(promotion.id(), 0)))
                .forEach((uses, promotions) -> count(promotions, -uses));
    }

    /** The buyer's uses in paid and unpaid orders, by promotion id. */
    public Map<String, Integer> of(String buyerId) {
        return byPromotion(table.ofBuyer(buyerId));
    }

    /** Carts need to hear only of a promotion that runs out or comes back, so only that gets a revision. */
    private void count(List<PromotionUseTable.Limits> promotions, int change) {
        Transactions.expectRows(promotions.size(), table.addUses(promotions, change));
        for (var promotion : promotions) {
            if (promotion.spentAfter(0) != promotion.spentAfter(change)) {
                table.stamp(promotion.id(), revisions.next());
            }
        }
    }

    private static Map<String, Integer> byPromotion(List<PromotionUseTable.Count> counts) {
        return counts.stream()
                .collect(Collectors.toMap(PromotionUseTable.Count::promotionId, PromotionUseTable.Count::uses));
    }

    private static ProblemException exhausted(String detail) {
        return Problem.conflict("PROMOTION_EXHAUSTED", detail).raise();
    }
}
