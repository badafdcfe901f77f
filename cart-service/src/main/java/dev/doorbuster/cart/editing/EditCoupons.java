package dev.doorbuster.cart.editing;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.cart.IfMatch;
import dev.doorbuster.cart.pricing.CouponCode;
import dev.doorbuster.cart.pricing.Coupons;
import dev.doorbuster.cart.pricing.Rules;
import dev.doorbuster.cart.promotion.SingleUseCodes;
import dev.doorbuster.cart.view.ShowCart;
import dev.doorbuster.common.identity.Caller;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Puts codes into a cart and takes them out, however the shopper has spelt them. */
@Component
record EditCoupons(EditCart edit, ShowCart show, SingleUseCodes singleUse) {
    Cart enter(Caller shopper, String typed, IfMatch ifMatch) {
        Rules rules = show.rulesForCoupons();
        Optional<String> ordinary = rules.codeFor(typed);
        if (ordinary.isPresent()) {
            return edit.apply(shopper, ifMatch, cart -> cart.withCoupon(ordinary.get()));
        }
        Coupons.SingleUse entered = singleUse.require(typed, rules);
        return edit.apply(
                shopper, ifMatch, cart -> withoutRivals(cart, entered, rules).withCoupon(entered.code()));
    }

    /** A code that is in the cart can be removed even if its promotion has been deleted. */
    Cart remove(Caller shopper, String typed, IfMatch ifMatch) {
        return edit.apply(
                shopper, ifMatch, cart -> cart.withoutCoupon(inCart(cart, typed).orElseGet(() -> known(typed))));
    }

    /** A single-use code replaces the others of its promotion, except that a used one never replaces a good one. */
    private Cart withoutRivals(Cart cart, Coupons.SingleUse entered, Rules rules) {
        Cart rest = cart;
        for (Coupons.SingleUse other :
                singleUse.forDisplay(cart.coupons(), rules).singleUse()) {
            if (other.promotionId().equals(entered.promotionId()) && (other.used() || !entered.used())) {
                rest = rest.withoutCoupon(other.code());
            }
        }
        return rest;
    }

    private static Optional<String> inCart(Cart cart, String typed) {
        String plain = CouponCode.plain(typed);
        return Optional.of(CouponCode.normalise(typed))
                .filter(cart.coupons()::contains)
                .or(() -> cart.coupons().stream()
                        .filter(code -> CouponCode.plain(code).equals(plain))
                        .findFirst());
    }

    private String known(String typed) {
        Rules rules = show.rulesForCoupons();
        return rules.codeFor(typed)
                .orElseGet(() -> singleUse.require(typed, rules).code());
    }
}
