package dev.doorbuster.cart.view;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.catalogue.Catalogue;
import dev.doorbuster.cart.catalogue.Listing;
import dev.doorbuster.cart.catalogue.LookUps;
import dev.doorbuster.cart.pricing.Coupons;
import dev.doorbuster.cart.pricing.Line;
import dev.doorbuster.cart.pricing.Priced;
import dev.doorbuster.cart.pricing.Rules;
import dev.doorbuster.cart.promotion.Promotions;
import dev.doorbuster.cart.promotion.SingleUseCodes;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.PromotionUses;
import dev.doorbuster.common.runtime.ShopSettings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.stereotype.Component;

/** Adds products, availability and prices to a cart. */
@Component
public class ShowCart {
    private final Catalogue catalogue;
    private final Promotions promotions;
    private final SingleUseCodes singleUse;
    private final PromotionUses uses;
    private final LookUps lookUps;
    private final PricedCarts prices;
    private final String currency;

    ShowCart(
            Catalogue catalogue,
            Promotions promotions,
            SingleUseCodes singleUse,
            PromotionUses uses,
            LookUps lookUps,
            PricedCarts prices,
            ShopSettings shop) {
        this.catalogue = catalogue;
        this.promotions = promotions;
        this.singleUse = singleUse;
        this.uses = uses;
        this.lookUps = lookUps;
        this.prices = prices;
        this.currency = shop.currency().getCurrencyCode();
    }

    public CartView of(Caller shopper, Cart cart) {
        Map<String, Listing> listings = catalogue.forDisplay(cart.skus());
        List<Line> selected = cart.selected().stream()
                .map(item -> Objects.requireNonNull(listings.get(item.sku()))
                        .product()
                        .line(item.quantity()))
                .toList();
        return CartView.of(cart, listings, Map.of(), price(shopper, cart, selected), currency);
    }

    /** Asks MySQL if it can, because a coupon may have been created, used up or freed a moment ago. */
    public Rules rulesForCoupons() {
        return lookUps.attempt(promotions::fresh).orElseGet(promotions::recent);
    }

    private Priced price(Caller shopper, Cart cart, List<Line> selected) {
        Rules rules = cart.coupons().isEmpty() ? promotions.recent() : rulesForCoupons();
        Coupons coupons = singleUse.forDisplay(cart.coupons(), rules);
        // A buyer who has never checked out has used no promotion, which saves the query.
        Map<String, Integer> usesOfBuyer = cart.checkouts() > 0 && rules.limitsBuyers(coupons)
                ? lookUps.attempt(() -> uses.of(shopper.id())).orElse(Map.of())
                : Map.of();
        return prices.price(rules, selected, coupons, usesOfBuyer);
    }
}
