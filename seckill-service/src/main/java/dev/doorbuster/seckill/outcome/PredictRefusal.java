package dev.doorbuster.seckill.outcome;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.seckill.line.UnitsLeft;
import dev.doorbuster.seckill.rules.Rules;
import dev.doorbuster.seckill.rules.Screening;
import java.time.Clock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Works out what a buyer who asked for one unit now would be refused for. It changes nothing. */
@Component
record PredictRefusal(Screening screening, UsedLimits limits, UnitsLeft unitsLeft, Clock clock) {

    record Buyer(String id, String authorization, boolean member, boolean hasTicket) {}

    /** Returns the refusal's code, or null if there is none. Without a {@code sku}, any item will do. */
    @Nullable
    String of(Sale sale, Rules rules, Buyer buyer, @Nullable String sku) {
        long nowMs = clock.millis();
        try {
            screening.check(sale.id(), rules, buyer.id(), buyer.authorization(), nowMs);
        } catch (ProblemException refused) {
            return refused.problem().code();
        }
        Refusal refusal = byTime(sale, rules, buyer, nowMs);
        if (refusal == null) {
            refusal = byUnits(sale, rules, buyer, sku, nowMs);
        }
        return refusal == null ? null : refusal.name();
    }

    private static @Nullable Refusal byTime(Sale sale, Rules rules, Buyer buyer, long nowMs) {
        Refusal closed = sale.refusalAt(nowMs);
        Long queueOpensMs = rules.queueOpensMs();
        // A queue gives anyone a ticket from its opening to its end.
        if (closed != null || (queueOpensMs != null && nowMs >= queueOpensMs)) {
            return closed;
        }
        if (nowMs < rules.startsMsFor(buyer.member(), sale.startsMs())) {
            return Refusal.NOT_STARTED;
        }
        Instant drawAt = rules.drawAt();
        return drawAt != null && nowMs >= drawAt.toEpochMilli() ? Refusal.ENDED : null;
    }

    private @Nullable Refusal byUnits(Sale sale, Rules rules, Buyer buyer, @Nullable String sku, long nowMs) {
        if (limits.buyerHasAllUnits(sale, buyer.id())) {
            return Refusal.LIMIT_REACHED;
        }
        String household = screening.household(sale.id(), rules, buyer.authorization());
        if (limits.householdHasAllUnits(sale, household)) {
            return Refusal.HOUSEHOLD_LIMIT_REACHED;
        }
        boolean firstCome = rules.drawAt() == null || (buyer.member() && rules.isForMembersAt(nowMs));
        if (firstCome && isOnSale(sale, sku)) {
            return null;
        }
        // Only a ticket is left to the buyer. A new one would take the place of their own earlier one.
        if (!buyer.hasTicket() && limits.householdHasAllTickets(sale, rules, household)) {
            return Refusal.HOUSEHOLD_LIMIT_REACHED;
        }
        return firstCome ? Refusal.SOLD_OUT : null;
    }

    private boolean isOnSale(Sale sale, @Nullable String sku) {
        return unitsLeft.lastKnown(sale.id()).entrySet().stream()
                .filter(item -> sku == null || sku.equals(item.getKey()))
                .anyMatch(item -> item.getValue() > 0 && !sale.lined().contains(item.getKey()));
    }
}
