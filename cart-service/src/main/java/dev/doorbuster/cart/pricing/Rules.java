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
 * The promotions as they stand for a stretch of time in which none starts or ends. Immutable, and equal only to itself,
 * so it can be part of a cache's key.
 */
public final class Rules {
    private final List<Promotion> all;
    private final List<Promotion> automatic = new ArrayList<>();
    private final Map<String, Promotion> coupons = new HashMap<>();
    private final ScopeIndex automaticScopes;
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
            } else if (promotion.outOfTime(nowMs) == null) {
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
        automaticScopes = new ScopeIndex(automatic);
        automaticLimitsBuyers = automatic.stream().anyMatch(Promotion::limitsBuyers);
    }

    public boolean holdAt(long nowMs) {
        return fromMs <= nowMs && nowMs < untilMs;
    }

    /** The same promotions at another time; this very object if none starts or ends in between. */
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

    /** Whether {@code total} is the price if one promotion, or every one, had not run out: a lost race, not a changed price. */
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

    /** Also true for a coupon that has ended or is spent. */
    public boolean knows(String normalisedCode) {
        return coupons.containsKey(normalisedCode);
    }

    /** Whether the buyer's uses could change the price. */
    public boolean limitsBuyers(Set<String> codes) {
        return automaticLimitsBuyers || entered(codes).anyMatch(Promotion::limitsBuyers);
    }

    private Priced run(List<Line> selected, Set<String> codes, Function<Promotion, @Nullable Reason> outOfUses) {
        Basket basket = new Basket(selected);
        Chain chain = new Chain(basket);
        BitSet[] matches = automaticScopes.match(basket.items());
        for (int i = 0; i < matches.length; i++) {
            chain.add(automatic.get(i), matches[i], outOfUses.apply(automatic.get(i)));
        }
        entered(codes).forEach(coupon -> {
            Reason outOfTime = coupon.outOfTime(fromMs);
            chain.add(coupon, basket.coveredBy(coupon), outOfTime != null ? outOfTime : outOfUses.apply(coupon));
        });
        return chain.run();
    }

    private Stream<Promotion> entered(Set<String> codes) {
        return codes.stream().map(coupons::get).filter(Objects::nonNull);
    }
}
