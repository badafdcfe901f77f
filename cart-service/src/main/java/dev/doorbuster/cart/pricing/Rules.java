package dev.doorbuster.cart.pricing;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All promotions, for a period in which none of them starts or ends. One object always gives the same price for the
 * same cart, so its results can be cached.
 */
public final class Rules {
    private final List<Promotion> all;
    private final List<Promotion> automatic = new ArrayList<>();
    /** Each coupon is here under its code as stored, and under the plain spelling of that. */
    private final Map<String, Promotion> couponsByCode = new HashMap<>();

    private final Map<String, Promotion> couponsById = new HashMap<>();
    private final boolean anyWaivesShipping;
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
                couponsByCode.put(promotion.terms.code(), promotion);
                couponsByCode.putIfAbsent(promotion.plainCode, promotion);
            }
            if (promotion.terms.needsCode()) {
                couponsById.put(promotion.id, promotion);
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
        anyWaivesShipping = all.stream().anyMatch(Promotion::waivesShipping);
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

    /** Prices a cart that has ordinary coupons only, and no address yet. */
    public Priced price(List<Line> selected, Set<String> codes, Map<String, Integer> usesOfBuyer) {
        return price(selected, Coupons.ordinary(codes), usesOfBuyer, null);
    }

    /**
     * Applies the automatic promotions in force and the coupons entered.
     *
     * @param usesOfBuyer by promotion id
     * @param feeByGoodsTotal gives the shipping fee for what the goods cost; null while the address is not known
     */
    public Priced price(
            List<Line> selected,
            Coupons coupons,
            Map<String, Integer> usesOfBuyer,
            @Nullable LongUnaryOperator feeByGoodsTotal) {
        return new CartToPrice(selected, coupons, usesOfBuyer, feeByGoodsTotal).price(promotion -> false);
    }

    /** The same for a cart that has ordinary coupons only, and no address yet. */
    public boolean wouldCostWithUsesLeft(
            long total, List<Line> selected, Set<String> codes, Map<String, Integer> usesOfBuyer) {
        return wouldCostWithUsesLeft(total, selected, Coupons.ordinary(codes), usesOfBuyer, null);
    }

    /** Whether the cart would cost {@code total} if one of the used-up promotions, or all of them, had uses left. */
    public boolean wouldCostWithUsesLeft(
            long total,
            List<Line> selected,
            Coupons coupons,
            Map<String, Integer> usesOfBuyer,
            @Nullable LongUnaryOperator feeByGoodsTotal) {
        CartToPrice cart = new CartToPrice(selected, coupons, usesOfBuyer, feeByGoodsTotal);
        return cart.price(promotion -> true).totalWithShipping() == total
                || cart.price(promotion -> false).notApplied().stream()
                        .filter(missed ->
                                missed.reason() == Reason.EXHAUSTED || missed.reason() == Reason.BUYER_LIMIT_REACHED)
                        .map(missed -> cart.price(promotion -> promotion.id.equals(missed.id())))
                        .anyMatch(priced -> priced.totalWithShipping() == total);
    }

    /** Whether a promotion has this ordinary code. Also true for a coupon that has ended or is used up. */
    public boolean knows(String normalisedCode) {
        return couponsByCode.containsKey(normalisedCode);
    }

    /** The ordinary code that the text stands for, as its promotion spells it. */
    public Optional<String> codeFor(String typed) {
        return couponFor(CouponCode.normalise(typed)).map(coupon -> coupon.terms.code());
    }

    /** False once the code's promotion has been deleted. */
    public boolean honours(Coupons.SingleUse code) {
        return couponsById.containsKey(code.promotionId());
    }

    public boolean limitsBuyers(Set<String> codes) {
        return limitsBuyers(Coupons.ordinary(codes));
    }

    /** Whether the buyer's uses could change the price. */
    public boolean limitsBuyers(Coupons coupons) {
        return automaticLimitsBuyers
                || entered(coupons).stream().anyMatch(each -> each.promotion().limitsBuyers());
    }

    /** The exact spelling is tried first, because two stored codes can have the same plain one. */
    private Optional<Promotion> couponFor(String code) {
        return Optional.ofNullable(couponsByCode.get(code))
                .or(() -> Optional.ofNullable(couponsByCode.get(CouponCode.plain(code))));
    }

    private record Entered(String code, Promotion promotion, boolean used) {}

    /** Ordinary codes come first, so that a single-use code is not spent where an ordinary one does the same. */
    private List<Entered> entered(Coupons coupons) {
        if (coupons.codes().isEmpty()) {
            return List.of();
        }
        List<Entered> entered = new ArrayList<>();
        for (String code : new TreeSet<>(coupons.codes())) {
            couponFor(code).ifPresent(promotion -> entered.add(new Entered(code, promotion, false)));
        }
        for (Coupons.SingleUse each : coupons.singleUse()) {
            Promotion promotion = couponsById.get(each.promotionId());
            if (promotion != null) {
                entered.add(new Entered(each.code(), promotion, each.used()));
            }
        }
        return entered;
    }

    /** One cart and its buyer, which may have to be priced more than once. */
    private final class CartToPrice {
        private final List<Line> selected;
        private final List<Entered> entered;
        private final Map<String, Integer> usesOfBuyer;
        private final @Nullable LongUnaryOperator feeByGoodsTotal;

        CartToPrice(
                List<Line> selected,
                Coupons coupons,
                Map<String, Integer> usesOfBuyer,
                @Nullable LongUnaryOperator feeByGoodsTotal) {
            this.selected = selected;
            this.entered = entered(coupons);
            this.usesOfBuyer = usesOfBuyer;
            this.feeByGoodsTotal = feeByGoodsTotal;
        }

        /**
         * The fee depends on the discounts, and free shipping can displace a discount. So we first price the goods as if
         * there were no fee. Their total gives the fee, and a second run lets free shipping compete with that saving.
         *
         * @param unlimited the promotions that are to count as having uses left
         */
        Priced price(Predicate<Promotion> unlimited) {
            if (feeByGoodsTotal == null) {
                return run(null, unlimited);
            }
            Priced goods = run(0L, unlimited);
            long fee = feeByGoodsTotal.applyAsLong(goods.total());
            return fee > 0 && anyWaivesShipping ? run(fee, unlimited) : goods.withShippingFee(fee);
        }

        private Priced run(@Nullable Long fee, Predicate<Promotion> unlimited) {
            CartBalance balance = new CartBalance(selected, fee);
            PricingRun pricing = new PricingRun(balance);
            BitSet[] matches = scopes.match(balance.items());
            for (int i = 0; i < matches.length; i++) {
                Promotion promotion = automatic.get(i);
                pricing.add(
                        promotion,
                        null,
                        matches[i],
                        unlimited.test(promotion) ? null : promotion.outOfUses(usesOfBuyer));
            }
            Set<Promotion> offered = new HashSet<>();
            for (Entered each : entered) {
                Promotion coupon = each.promotion();
                Reason refusal = coupon.notActiveAt(fromMs);
                if (refusal == null && !unlimited.test(coupon)) {
                    refusal = each.used() ? Reason.EXHAUSTED : coupon.outOfUses(usesOfBuyer);
                }
                // A promotion applies once, however many of its codes the cart has.
                if (refusal == null && !offered.add(coupon)) {
                    refusal = Reason.NOTHING_TO_SAVE;
                }
                pricing.add(coupon, each.code(), scopes.coveredBy(coupon, balance.items()), refusal);
            }
            return pricing.run();
        }
    }
}
