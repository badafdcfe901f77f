package dev.doorbuster.seckill.fallback;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.ledger.Claim;
import dev.doorbuster.common.ledger.EarlierOrder;
import dev.doorbuster.common.ledger.Households;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleItem;
import dev.doorbuster.seckill.claim.Ask;
import dev.doorbuster.seckill.claim.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides a batch of asks as {@code claim.lua} does, from the ledger as it stands under the sale's lock. */
final class LedgerClaimRules {
    private final Sale sale;
    private final long nowMs;
    private final boolean inGrace;
    private final Households households;
    private final List<String> lined;
    private final Map<String, Long> left = new HashMap<>();
    private final Map<String, EarlierOrder> byRequest = new HashMap<>();
    private final Map<String, Long> unitsByBuyer = new HashMap<>();
    private final List<Claim> granted = new ArrayList<>();

    /** @param inGrace whether claims may still reach the ledger; if so, neither a yes nor a no is safe */
    LedgerClaimRules(
            Sale sale,
            List<SaleItem> items,
            List<EarlierOrder> earlier,
            Households households,
            boolean inGrace,
            long nowMs) {
        this.households = households;
        this.lined = sale.lined();
        this.sale = sale;
        this.nowMs = nowMs;
        this.inGrace = inGrace;
        items.forEach(item -> left.put(item.sku(), item.remaining()));
        earlier.forEach(order -> count(order, order.liveUnits()));
    }

    /** A claim that is granted now has the status {@code QUEUED}, until the caller has stored it. */
    Verdict decide(Ask ask) {
        if (ask.kind() == Ask.Kind.ENTRY) {
            return unitsByBuyer.containsKey(ask.buyerId())
                    ? new Verdict(null, Verdict.CLAIMANT)
                    : new Verdict(entryRefusal(), "");
        }
        String sku = ask.sku().isEmpty() && left.size() == 1
                ? left.keySet().iterator().next()
                : ask.sku();
        EarlierOrder earlier = byRequest.get(Households.requestOf(ask.id()));
        if (earlier == null) {
            Refusal refusal = claim(ask, sku);
            return new Verdict(refusal, refusal == null ? OrderStatus.QUEUED.name() : "");
        }
        return earlier.sku().equals(sku) && earlier.quantity() == ask.quantity()
                ? new Verdict(null, earlier.status().name(), earlier.id().equals(ask.id()) ? null : earlier.id())
                : new Verdict(Refusal.MISMATCH, "");
    }

    List<Claim> granted() {
        return granted;
    }

    private @Nullable Refusal entryRefusal() {
        Refusal refusal = sale.refusalAt(nowMs);
        if (refusal == null
                && left.entrySet().stream().allMatch(item -> item.getValue() == 0 || lined.contains(item.getKey()))) {
            refusal = Refusal.SOLD_OUT;
        }
        return refusal != null && inGrace ? Refusal.RECOVERING : refusal;
    }

    /** Takes the units and returns null, or returns why it cannot. */
    private @Nullable Refusal claim(Ask ask, String sku) {
        Long units = left.get(sku);
        if (units == null) {
            return sku.isEmpty() ? Refusal.SKU_REQUIRED : Refusal.UNKNOWN_SKU;
        }
        if (inGrace) {
            return Refusal.RECOVERING;
        }
        Refusal refusal = ask.kind() != Ask.Kind.WITHDRAW
                ? buyerRefusal(ask, sku, units)
                : sale.endedAt(nowMs) ? Refusal.ENDED : null;
        if (refusal != null) {
            return refusal;
        }
        if (units < ask.quantity()) {
            return Refusal.NOT_ENOUGH_LEFT;
        }
        left.put(sku, units - ask.quantity());
        count(new EarlierOrder(ask.id(), ask.buyerId(), OrderStatus.QUEUED, sku, ask.quantity()), ask.quantity());
        households.count(ask.id(), ask.quantity());
        granted.add(new Claim(ask.id(), ask.buyerId(), sku, ask.quantity(), nowMs));
        return null;
    }

    private @Nullable Refusal buyerRefusal(Ask ask, String sku, long units) {
        if (ask.kind() == Ask.Kind.REPLAY) {
            return Refusal.INVALID_ENTRY;
        }
        boolean turn = ask.kind() == Ask.Kind.TURN;
        Refusal closed = sale.refusalAt(turn ? sale.startsMs() : nowMs);
        if (closed != null) {
            return closed;
        }
        if (turn && units < ask.quantity()) {
            return Refusal.NOT_ENOUGH_LEFT;
        }
        if (unitsByBuyer.getOrDefault(ask.buyerId(), 0L) + ask.quantity() > sale.perBuyerLimit()) {
            return Refusal.LIMIT_REACHED;
        }
        if (!households.allow(ask.id(), ask.quantity())) {
            return Refusal.HOUSEHOLD_LIMIT_REACHED;
        }
        return units == 0 || (!turn && lined.contains(sku)) ? Refusal.SOLD_OUT : null;
    }

    private void count(EarlierOrder order, long liveUnits) {
        // Of two orders for one request, the one that was not rejected counts.
        byRequest.merge(
                Households.requestOf(order.id()),
                order,
                (one, other) -> one.status() == OrderStatus.REJECTED ? other : one);
        unitsByBuyer.merge(order.buyerId(), liveUnits, Long::sum);
    }
}
