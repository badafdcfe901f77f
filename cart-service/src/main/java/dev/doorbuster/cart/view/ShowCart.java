package dev.doorbuster.cart.view;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.cart.Item;
import dev.doorbuster.cart.catalogue.Catalogue;
import dev.doorbuster.cart.catalogue.Listing;
import dev.doorbuster.cart.catalogue.LookUps;
import dev.doorbuster.cart.pricing.Line;
import dev.doorbuster.cart.pricing.Priced;
import dev.doorbuster.cart.pricing.Rules;
import dev.doorbuster.cart.promotion.Promotions;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.PromotionUses;
import dev.doorbuster.common.runtime.ShopSettings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Adds products, availability and prices to a cart. */
@Component
public class ShowCart {
    private final Catalogue catalogue;
    private final Promotions promotions;
    private final PromotionUses uses;
    private final LookUps lookUps;
    private final PricedCarts prices;
    private final String currency;

    ShowCart(
            Catalogue catalogue,
            Promotions promotions,
            PromotionUses uses,
            LookUps lookUps,
            PricedCarts prices,
            ShopSettings shop) {
        this.catalogue = catalogue;
        this.promotions = promotions;
        this.uses = uses;
        this.lookUps = lookUps;
        this.prices = prices;
        this.currency = shop.currency().getCurrencyCode();
    }

    public CartView of(Caller shopper, Cart cart) {
        Map<String, Listing> listings = catalogue.forDisplay(cart.skus());
        Function<Item, Listing> listing = item -> Objects.requireNonNull(listings.get(item.sku()));
        Priced priced = price(
                shopper,
                cart,
                cart.items().stream()
                        .filter(Item::selected)
                        .map(item -> listing.apply(item).product().line(item.quantity()))
                        .toList());
        List<CartView.LineView> lines = cart.items().stream()
                .map(item -> CartView.LineView.of(
                        item, listing.apply(item), priced.discountBySku().getOrDefault(item.sku(), 0L)))
                .toList();
        return new CartView(
                cart.version(),
                lines,
                priced.subtotal(),
                priced.discount(),
                priced.total(),
                currency,
                cart.coupons(),
                priced.promotions(),
                priced.notApplied());
    }

    /** Asks MySQL if it can, because a coupon may have been created, used up or freed a moment ago. */
    public Rules rulesForCoupons() {
        return lookUps.attempt(promotions::fresh).orElseGet(promotions::recent);
    }

    private Priced price(Caller shopper, Cart cart, List<Line> selected) {
        Set<String> codes = Set.copyOf(cart.coupons());
        Rules rules = codes.isEmpty() ? promotions.recent() : rulesForCoupons();
        // A buyer who has never checked out has used no promotion, which saves the query.
        Map<String, Integer> usesOfBuyer = cart.checkouts() > 0 && rules.limitsBuyers(codes)
                ? lookUps.attempt(() -> uses.of(shopper.id())).orElse(Map.of())
                : Map.of();
        return prices.price(rules, selected, codes, usesOfBuyer);
    }
}
