package dev.doorbuster.common.ledger;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * Records which orders use which promotions, even if there is no limit yet. A promotion's row lock guards its total,
 * every buyer's count and its single-use codes. Take and release uses in the order's transaction, after locking its stock.
 */
@Component
public class PromotionUses {
    private static final int USES_PER_STATEMENT = 2000;

    private final PromotionUseTable table;
    private final PromotionRevision revisions;

    PromotionUses(PromotionUseTable table, PromotionRevision revisions) {
        this.table = table;
        this.revisions = revisions;
    }

    /** Takes one use of each promotion, or raises a 409 {@code PROMOTION_EXHAUSTED}. */
    public void take(String orderId, String buyerId, List<String> promotionIds) {
        Locked locked = lock(promotionIds, List.of());
        locked.take(orderId, buyerId, promotionIds, List.of());
        locked.store();
    }

    /** @param codes single-use codes of those promotions */
    Locked lock(List<String> promotionIds, List<String> codes) {
        List<PromotionUseTable.Limits> locked = promotionIds.isEmpty() ? List.of() : table.lock(promotionIds);
        Transactions.expectRows(promotionIds.size(), locked.size());
        return new Locked(locked, codes.isEmpty() ? Set.of() : Set.copyOf(table.unusedCodes(codes)));
    }

    /** Promotions whose rows are locked, and the uses that a batch of orders has taken of them so far. */
    final class Locked {
        private final Map<String, PromotionUseTable.Limits> byId;
        private final List<PromotionUseTable.Use> taken = new ArrayList<>();
        private final Map<String, Integer> takenByPromotion = new HashMap<>();
        private final Set<String> unusedCodes;
        private final Map<String, String> orderByTakenCode = new HashMap<>();

        private Locked(List<PromotionUseTable.Limits> promotions, Set<String> unusedCodes) {
            this.unusedCodes = unusedCodes;
            this.byId = promotions.stream().collect(Collectors.toMap(PromotionUseTable.Limits::id, each -> each));
        }

        /** Takes the codes and one use of each promotion. If any of that is gone, it takes nothing and raises a 409. */
        void take(String orderId, String buyerId, List<String> promotionIds, List<String> codes) {
            for (String code : codes) {
                if (!unusedCodes.contains(code) || orderByTakenCode.containsKey(code)) {
                    throw exhausted("The code " + code + " has been used.");
                }
            }
            List<PromotionUseTable.Limits> wanted = promotionIds.stream()
                    .map(id -> Objects.requireNonNull(byId.get(id)))
                    .toList();
            Map<String, Integer> ofBuyer =
                    wanted.stream().anyMatch(each -> each.maxUsesPerBuyer() != null) ? ofBuyer(buyerId) : Map.of();
            for (var promotion : wanted) {
                if (promotion.usedUpAfter(takenByPromotion.getOrDefault(promotion.id(), 0))) {
                    throw exhausted("Promotion " + promotion.id() + " has no uses left.");
                }
                Integer limit = promotion.maxUsesPerBuyer();
                if (limit != null && ofBuyer.getOrDefault(promotion.id(), 0) >= limit) {
                    throw exhausted("Promotion " + promotion.id() + " has no uses left for this buyer.");
                }
            }
            codes.forEach(code -> orderByTakenCode.put(code, orderId));
            for (String id : promotionIds) {
                taken.add(new PromotionUseTable.Use(orderId, buyerId, id));
                takenByPromotion.merge(id, 1, Integer::sum);
            }
        }

        void store() {
            for (int from = 0; from < taken.size(); from += USES_PER_STATEMENT) {
                table.insert(taken.subList(from, Math.min(taken.size(), from + USES_PER_STATEMENT)));
            }
            if (!orderByTakenCode.isEmpty()) {
                Transactions.expectRows(orderByTakenCode.size(), table.useCodes(orderByTakenCode));
            }
            count(byId.values(), takenByPromotion, 1);
        }

        private Map<String, Integer> ofBuyer(String buyerId) {
            Map<String, Integer> uses = new HashMap<>(of(buyerId));
            taken.stream()
                    .filter(use -> use.buyerId().equals(buyerId))
                    .forEach(use -> uses.merge(use.promotionId(), 1, Integer::sum));
            return uses;
        }
    }

    /** Gives back whatever uses and codes the orders still have. The caller holds the orders' locks. */
    public void release(List<String> orderIds) {
        Map<String, Integer> freed = orderIds.isEmpty() ? Map.of() : byPromotion(table.ofOrders(orderIds));
        if (freed.isEmpty()) {
            return;
        }
        List<PromotionUseTable.Limits> locked = table.lock(List.copyOf(freed.keySet()));
        Transactions.expectRows(
                freed.values().stream().mapToInt(Integer::intValue).sum(), table.delete(orderIds));
        if (locked.stream().anyMatch(promotion -> promotion.codes() > 0)) {
            table.freeCodes(orderIds);
        }
        count(locked, freed, -1);
    }

    /** The buyer's uses in paid and unpaid orders, by promotion id. */
    public Map<String, Integer> of(String buyerId) {
        return byPromotion(table.ofBuyer(buyerId));
    }

    /** Promotions whose counts change by the same amount share one statement. */
    private void count(Collection<PromotionUseTable.Limits> locked, Map<String, Integer> usesById, int sign) {
        locked.stream()
                .filter(promotion -> usesById.containsKey(promotion.id()))
                .collect(Collectors.groupingBy(promotion -> usesById.getOrDefault(promotion.id(), 0)))
                .forEach((uses, promotions) -> count(promotions, sign * uses));
    }

    /** Only a promotion that runs out or comes back gets a new revision, because only that changes a cart's price. */
    private void count(List<PromotionUseTable.Limits> promotions, int change) {
        Transactions.expectRows(promotions.size(), table.addUses(promotions, change));
        for (var promotion : promotions) {
            if (promotion.usedUpAfter(0) != promotion.usedUpAfter(change)) {
                table.setRevision(promotion.id(), revisions.next());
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
