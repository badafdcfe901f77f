package dev.doorbuster.common.ledger;

import dev.doorbuster.common.attempt.Refusal;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Judges the claims of one batch in turn, each against the ledger plus the claims before it. */
final class ClaimBatch {
    private final Sale sale;
    private final long nowMs;
    private final Map<String, Long> prices = new HashMap<>();
    private final Map<String, Long> remaining = new HashMap<>();
    private final Map<String, Long> unitsByBuyer = new HashMap<>();
    private final Set<String> requestsWithAnOrder = new HashSet<>();
    private final Households households;
    private final SortedMap<String, Map<Movement, Long>> moves = new TreeMap<>();

    ClaimBatch(Sale sale, List<SaleItem> items, List<EarlierOrder> earlier, Households households, long nowMs) {
        this.sale = sale;
        this.households = households;
        this.nowMs = nowMs;
        for (EarlierOrder order : earlier) {
            if (order.status() != OrderStatus.REJECTED) {
                count(order.id(), order.buyerId(), order.liveUnits());
            }
        }
        for (SaleItem item : items) {
            prices.put(item.sku(), item.price());
            remaining.put(item.sku(), item.remaining());
        }
    }

    Order order(Claim claim) {
        String reason = rejection(claim);
        long price = prices.getOrDefault(claim.sku(), 0L);
        // With a profile, only the address will tell whether shipping is free too.
        boolean free = price == 0 && sale.shippingFee() == 0 && sale.shippingProfile() == null;
        OrderStatus status = OrderStatus.REJECTED;
        if (reason == null) {
            status = free ? OrderStatus.PAID : OrderStatus.PENDING_PAYMENT;
            take(claim, free ? Movement.ORDERED_FREE : Movement.ORDERED);
            count(claim.id(), claim.buyerId(), claim.quantity());
            households.count(claim.id(), claim.quantity());
        }
        return new Order(
                0,
                claim.id(),
                sale.id(),
                claim.buyerId(),
                status,
                reason,
                claim.sku(),
                claim.quantity(),
                price,
                sale.shippingFee(),
                sale.currency(),
                null,
                status == OrderStatus.PENDING_PAYMENT ? nowMs + sale.paymentWindowSeconds() * 1000L : null,
                status == OrderStatus.PAID ? nowMs : null,
                claim.claimedMs(),
                nowMs);
    }

    boolean withdraw(Claim claim) {
        boolean possible = claim.quantity() > 0 && claim.quantity() <= remaining.getOrDefault(claim.sku(), 0L);
        if (possible) {
            take(claim, Movement.WITHDRAWN);
        }
        return possible;
    }

    /** Units by SKU, in lock order, and by kind. */
    SortedMap<String, Map<Movement, Long>> moves() {
        return moves;
    }

    private @Nullable String rejection(Claim claim) {
        Long left = remaining.get(claim.sku());
        if (left == null || claim.quantity() < 1 || claim.buyerId().isEmpty()) {
            return "UNREADABLE";
        }
        // One request has two ids only if its household changed while the gate was out of reach.
        if (requestsWithAnOrder.contains(Households.requestOf(claim.id()))
                || unitsByBuyer.getOrDefault(claim.buyerId(), 0L) + claim.quantity() > sale.perBuyerLimit()) {
            return Refusal.LIMIT_REACHED.name();
        }
        if (!households.allow(claim.id(), claim.quantity())) {
            return Refusal.HOUSEHOLD_LIMIT_REACHED.name();
        }
        return claim.quantity() > left ? Refusal.SOLD_OUT.name() : null;
    }

    private void count(String orderId, String buyerId, long units) {
        requestsWithAnOrder.add(Households.requestOf(orderId));
        unitsByBuyer.merge(buyerId, units, Long::sum);
    }

    private void take(Claim claim, Movement kind) {
        remaining.merge(claim.sku(), (long) -claim.quantity(), Long::sum);
        moves.computeIfAbsent(claim.sku(), sku -> new EnumMap<>(Movement.class))
                .merge(kind, (long) claim.quantity(), Long::sum);
    }
}
