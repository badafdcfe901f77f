package dev.doorbuster.cart.pricing;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All promotions, for a period in which none of them starts or ends. One object always gives the same price for the
 * same cart, so its results can be cached.
 */
public final class Rules {
    private final List<Promotion> all;
    private final List<Promotion> automatic = new ArrayList<>();
    private final Map<String, Promotion> coupons = new HashMap<>();
    private final ScopeIndex scopes;
    private final boolean automaticLimitsBuyers;
    private final long fromMs;
    private final long untilMs;

    public Rules(Collection<Promotion> promotions, long nowMs) {
        all = promotions.stream().sorted(Promotion.ORDER).toList();
        long from = Long.MIN_VALUE;
        long until = Long.MAX_VALUE;
        for (Promotion promotion : all) {
            if (promotion.terms.code() != null) {
                coupons.put(promotion.terms.code(), promotion);
            } else if (promotion.notActiveAt(nowMs) == null) {
                automatic.add(promotion);
            }
            for (long boundary : new long[] {promotion.terms.startsMs(), promotion.terms.endsMs()}) {
                if (boundary <= nowMs) {
                    from = Math.max(from, boundary);
                } else {
                    until = Math.min(until, boundary);
                }
            }
        }
        fromMs = from;
        untilMs = until;
        scopes = new ScopeIndex(automatic);
        automaticLimitsBuyers = automatic.stream().anyMatch(Promotion::limitsBuyers);
    }

    /** How many promotions the shop has. */
    public int size() {
        return all.size();
    }

    public boolean holdAt(long nowMs) {
        return fromMs <= nowMs && nowMs < untilMs;
    }

    /** The same promotions at another time. Returns this object if none starts or ends in between. */
    public Rules at(long nowMs) {
        return holdAt(nowMs) ? this : new Rules(all, nowMs);
    }

    /**
     * Applies the automatic promotions in force and the coupons entered.
     *
     * @param codes the coupons entered, normalised; unknown ones are ignored
     * @param usesOfBuyer by promotion id
     */
    public Priced price(List<Line> selected, Set<String> codes, Map<String, Integer> usesOfBuyer) {
        return run(selected, codes, promotion -> promotion.outOfUses(usesOfBuyer));
    }

    /** Whether the cart would cost {@code total} if one of the used-up promotions, or all of them, had uses left. */
    public boolean wouldCostWithUsesLeft(
            long total, List<Line> selected, Set<String> codes, Map<String, Integer> usesOfBuyer) {
        return run(selected, codes, promotion -> null).total() == total
                || price(selected, codes, usesOfBuyer).notApplied().stream()
                        .filter(missed ->
                                missed.reason() == Reason.EXHAUSTED || missed.reason() == Reason.BUYER_LIMIT_REACHED)
                        .map(missed -> run(
                                selected,
                                codes,
                                promotion ->
                                        promotion.id.equals(missed.id()) ? null : promotion.outOfUses(usesOfBuyer)))
                        .anyMatch(priced -> priced.total() == total);
    }

    /** Also true for a coupon that has ended or is used up. */
    public boolean knows(String normalisedCode) {
        return coupons.containsKey(normalisedCode);
    }

    /** Whether the buyer's uses could change the price. */
    public boolean limitsBuyers(Set<String> codes) {
        return automaticLimitsBuyers || entered(codes).anyMatch(Promotion::limitsBuyers);
    }

    private Priced run(List<Line> selected, Set<String> codes, Function<Promotion, @Nullable Reason> outOfUses) {
        CartBalance balance = new CartBalance(selected);
        PricingRun pricing = new PricingRun(balance);
        BitSet[] matches = scopes.match(balance.items());
        for (int i = 0; i < matches.length; i++) {
            pricing.add(automatic.get(i), matches[i], outOfUses.apply(automatic.get(i)));
        }
        entered(codes).forEach(coupon -> {
            Reason inactive = coupon.notActiveAt(fromMs);
            BitSet covered = scopes.coveredBy(coupon, balance.items());
            pricing.add(coupon, covered, inactive != null ? inactive : outOfUses.apply(coupon));
        });
        return pricing.run();
    }

    private Stream<Promotion> entered(Set<String> codes) {
        return codes.stream().map(coupons::get).filter(Objects::nonNull);
    }
}
