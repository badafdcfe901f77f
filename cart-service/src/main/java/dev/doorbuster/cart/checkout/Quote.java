package dev.doorbuster.cart.checkout;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.cart.Item;
import dev.doorbuster.cart.catalogue.Catalogue;
import dev.doorbuster.cart.catalogue.Listing;
import dev.doorbuster.cart.pricing.Line;
import dev.doorbuster.cart.pricing.Priced;
import dev.doorbuster.cart.pricing.Rules;
import dev.doorbuster.cart.promotion.Promotions;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.CartIntake;
import dev.doorbuster.common.ledger.OrderLine;
import dev.doorbuster.common.ledger.PromotionUses;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.runtime.ShopSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Prices a cart from MySQL, without a lock. It refuses a total that the buyer does not expect, or missing stock. */
@Component
record Quote(
        Catalogue catalogue, Promotions promotions, PromotionUses uses, ShopSettings shop, CheckoutSettings settings) {
    /** Products, stock and promotions as MySQL has them now. */
    record Prices(Map<String, Listing> listings, Rules rules) {}

    Prices pricesFor(List<Cart> carts) {
        List<String> skus = carts.stream()
                .flatMap(cart -> cart.items().stream())
                .filter(Item::selected)
                .map(Item::sku)
                .distinct()
                .toList();
        return new Prices(skus.isEmpty() ? Map.of() : catalogue.forCharging(skus), promotions.fresh());
    }

    CartIntake.Draft draft(String orderId, Caller buyer, Cart cart, long expectedTotal, Prices prices) {
        List<Line> lines = buyable(cart.items().stream().filter(Item::selected).toList(), prices.listings());
        Set<String> codes = Set.copyOf(cart.coupons());
        Rules rules = prices.rules();
        Map<String, Integer> usesOfBuyer = rules.limitsBuyers(codes) ? uses.of(buyer.id()) : Map.of();
        Priced priced = rules.price(lines, codes, usesOfBuyer);
        if (priced.total() != expectedTotal) {
            String now = " The total is now " + priced.total() + ", not " + expectedTotal + ".";
            throw (rules.wouldCostWithUsesLeft(expectedTotal, lines, codes, usesOfBuyer)
                            ? Problem.conflict("PROMOTION_EXHAUSTED", "A promotion has been used up." + now)
                            : Problem.conflict("PRICE_CHANGED", "A price, a promotion or the cart has changed." + now))
                    .raise();
        }
        return new CartIntake.Draft(
                orderId,
                buyer.id(),
                lines.stream()
                        .map(line -> new OrderLine(
                                line.sku(),
                                line.quantity(),
                                line.unitPrice(),
                                priced.discountBySku().getOrDefault(line.sku(), 0L)))
                        .toList(),
                priced.promotions().stream().map(Priced.Applied::id).toList(),
                shop.currency().getCurrencyCode(),
                Duration.ofSeconds(settings.cartPaymentWindowSeconds()));
    }

    /** The transaction checks the stock again. This check spares a checkout that must fail the wait for its locks. */
    private static List<Line> buyable(List<Item> selected, Map<String, Listing> listings) {
        if (selected.isEmpty()) {
            throw Problem.conflict("EMPTY_CART", "No line of the cart is selected.")
                    .raise();
        }

        List<Line> lines = new ArrayList<>();
        for (Item item : selected) {
            Listing listing = Objects.requireNonNull(listings.get(item.sku()));
            listing.requireUnits(item.quantity());
            lines.add(listing.product().line(item.quantity()));
        }
        return lines;
    }
}
