package dev.doorbuster.cart.checkout;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.cart.Item;
import dev.doorbuster.cart.catalogue.Basics;
import dev.doorbuster.cart.catalogue.Catalogue;
import dev.doorbuster.cart.catalogue.Listing;
import dev.doorbuster.cart.pricing.Coupons;
import dev.doorbuster.cart.pricing.Line;
import dev.doorbuster.cart.pricing.Priced;
import dev.doorbuster.cart.pricing.Rules;
import dev.doorbuster.cart.promotion.Promotions;
import dev.doorbuster.cart.promotion.SingleUseCodes;
import dev.doorbuster.cart.view.CartView;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.AsBought;
import dev.doorbuster.common.ledger.CartIntake;
import dev.doorbuster.common.ledger.OrderLine;
import dev.doorbuster.common.ledger.PromotionUses;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.runtime.ShopSettings;
import dev.doorbuster.common.shipping.Address;
import dev.doorbuster.common.shipping.ShippingProfiles;
import dev.doorbuster.common.shipping.ShippingRates;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Prices carts from MySQL, without a lock. A buyer's review and their checkout both get their total here. */
@Component
record Quote(
        Catalogue catalogue,
        Promotions promotions,
        SingleUseCodes singleUse,
        PromotionUses uses,
        ShippingProfiles profiles,
        BoughtUnits boughtUnits,
        ShopSettings shop,
        CheckoutSettings settings) {
    /** Everything that some carts' totals depend on, as MySQL has it now. */
    record Prices(
            Map<String, Listing> listings,
            Rules rules,
            ShippingRates rates,
            Map<String, Coupons> couponsByOwner,
            Map<String, Map<String, Long>> boughtByBuyer) {
        Listing listing(String sku) {
            return Objects.requireNonNull(listings.get(sku));
        }

        Coupons coupons(Cart cart) {
            return Objects.requireNonNull(couponsByOwner.get(cart.owner()));
        }

        Map<String, Long> boughtBySku(Caller buyer) {
            return boughtByBuyer.getOrDefault(buyer.id(), Map.of());
        }

        List<ShippingRates.Line> toShip(Cart cart) {
            return cart.selected().stream()
                    .map(item -> new ShippingRates.Line(
                            item.sku(), listing(item.sku()).product().shippingProfile()))
                    .toList();
        }
    }

    /** The prices of the carts' selected lines. */
    Prices pricesFor(List<Cart> carts) {
        return read(carts, Item::selected);
    }

    /** The cart as a checkout would price it. Lines that cannot be bought are marked, not refused. */
    CartView review(Caller shopper, Cart cart, @Nullable Address address) {
        Prices prices = read(List.of(cart), any -> true);
        Priced priced = price(shopper, cart, address, prices, null);
        List<ShippingRates.Line> toShip = prices.toShip(cart);
        Long shortfall = address == null || priced.shippingFee() == 0
                ? null
                : prices.rates()
                        .feeFor(toShip, address.country(), priced.total())
                        .shortfall();
        return CartView.of(cart, prices.listings(), prices.boughtBySku(shopper), priced, currency())
                .withShipping(
                        priced.shippingFee(), !prices.rates().profilesOf(toShip).isEmpty(), shortfall);
    }

    /** The order that a checkout asks for. Refuses lines that cannot be bought, and a total that the buyer does not expect. */
    CartIntake.Draft draft(Checkout.Request request, Cart cart, Prices prices) {
        requireBuyable(request.buyer(), cart, prices);
        Address address = request.address();
        List<String> shippingProfiles = prices.rates().profilesOf(prices.toShip(cart));
        if (address == null && !shippingProfiles.isEmpty()) {
            throw Problem.conflict("ADDRESS_REQUIRED", "shippingAddress is required, because these goods are shipped.")
                    .raise();
        }
        Priced priced = price(request.buyer(), cart, address, prices, request.expectedTotal());

        List<OrderLine> lines = new ArrayList<>();
        Map<String, AsBought.Name> names = new LinkedHashMap<>();
        for (Item item : cart.selected()) {
            Basics product = prices.listing(item.sku()).product();
            lines.add(new OrderLine(
                    item.sku(),
                    item.quantity(),
                    product.price(),
                    priced.discountBySku().getOrDefault(item.sku(), 0L)));
            names.put(item.sku(), new AsBought.Name(product.title(), product.merchantSku(), product.options()));
        }
        List<AsBought.Promotion> applied = priced.promotions().stream()
                .map(each ->
                        new AsBought.Promotion(each.id(), each.name(), each.code(), each.amount(), each.freeShipping()))
                .toList();
        return new CartIntake.Draft(
                request.orderId(),
                request.buyer().id(),
                lines,
                applied.stream().map(AsBought.Promotion::id).toList(),
                currency(),
                Duration.ofSeconds(settings.cartPaymentWindowSeconds()),
                prices.coupons(cart).singleUse().stream()
                        .map(Coupons.SingleUse::code)
                        .filter(code -> applied.stream().anyMatch(each -> code.equals(each.code())))
                        .toList(),
                priced.shippingFee(),
                address == null ? null : address.toJson(),
                new AsBought(names, applied, shippingProfiles));
    }

    private Prices read(List<Cart> carts, Predicate<Item> wanted) {
        List<String> skus = carts.stream()
                .flatMap(cart -> cart.items().stream())
                .filter(wanted)
                .map(Item::sku)
                .distinct()
                .toList();
        Map<String, Listing> listings = skus.isEmpty() ? Map.of() : catalogue.forCharging(skus);
        List<@Nullable String> profileNames = new ArrayList<>();
        listings.values().forEach(listing -> profileNames.add(listing.product().shippingProfile()));
        Rules rules = promotions.fresh();
        return new Prices(
                listings,
                rules,
                profiles.ratesOf(profileNames),
                singleUse.forCharging(carts, rules),
                boughtUnits.of(carts, listings));
    }

    /** Refuses any total but {@code expectedTotal}, if that is given. */
    private Priced price(
            Caller buyer, Cart cart, @Nullable Address address, Prices prices, @Nullable Long expectedTotal) {
        List<Line> lines = cart.selected().stream()
                .map(item -> prices.listing(item.sku()).product().line(item.quantity()))
                .toList();
        Coupons coupons = prices.coupons(cart);
        Rules rules = prices.rules();
        Map<String, Integer> usesOfBuyer = rules.limitsBuyers(coupons) ? uses.of(buyer.id()) : Map.of();
        LongUnaryOperator fee = feeByGoodsTotal(prices.toShip(cart), address, prices.rates());
        Priced priced = rules.price(lines, coupons, usesOfBuyer, fee);
        if (expectedTotal != null && priced.totalWithShipping() != expectedTotal) {
            String now = " The total is now " + priced.totalWithShipping() + ", not " + expectedTotal + ".";
            throw (rules.wouldCostWithUsesLeft(expectedTotal, lines, coupons, usesOfBuyer, fee)
                            ? Problem.conflict("PROMOTION_EXHAUSTED", "A promotion has been used up." + now)
                            : Problem.conflict(
                                    "PRICE_CHANGED",
                                    "A price, a promotion, the shipping fee or the cart has changed." + now))
                    .raise();
        }
        return priced;
    }

    /** Null if the fee depends on an address that we do not have. */
    private static @Nullable LongUnaryOperator feeByGoodsTotal(
            List<ShippingRates.Line> lines, @Nullable Address address, ShippingRates rates) {
        if (address != null) {
            return goodsTotal ->
                    rates.feeFor(lines, address.country(), goodsTotal).amount();
        }
        return rates.profilesOf(lines).isEmpty() ? goodsTotal -> 0 : null;
    }

    /** The transaction checks the stock again. This check spares a checkout that must fail the wait for its locks. */
    private static void requireBuyable(Caller buyer, Cart cart, Prices prices) {
        List<Item> selected = cart.selected();
        if (selected.isEmpty()) {
            throw Problem.conflict("EMPTY_CART", "No line of the cart is selected.")
                    .raise();
        }
        Map<String, Long> bought = prices.boughtBySku(buyer);
        selected.forEach(
                item -> prices.listing(item.sku()).requireUnits(item.quantity(), bought.getOrDefault(item.sku(), 0L)));
    }

    private String currency() {
        return shop.currency().getCurrencyCode();
    }
}
