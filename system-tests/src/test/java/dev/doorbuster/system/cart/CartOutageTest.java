package dev.doorbuster.system.cart;

import static dev.doorbuster.system.client.Product.LIST_PRICE;
import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.CartEvents;
import dev.doorbuster.system.client.Checkout;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.TestStack;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class CartOutageTest extends ShopTest {
    private static final String AVAILABILITY = "lines/0/availability";

    private final Cart cart = shop.cartOf(ann);
    private final Cart guestCart = shop.cartOf(Caller.guest());
    private final Product product = shop.product(10);

    @Test
    void whileMysqlIsDeadCartsShowCachedBasicsAndTakeEditsButNothingIsCharged() {
        shop.amountOff(1000, product).with("maxUsesPerBuyer", 1).create();
        cart.add(1, product).soonShows("total", 4000);
        Checkout atTheCachedPrice = cart.checkout(3 * LIST_PRICE - 1000);
        // Opened here because an outage is long enough for a comment, and for a gateway to give up on a quiet answer.
        try (CartEvents quiet = guestCart.follow()) {
            quiet.soonShows(guestCart.read());
            try {
                Mysql.jdbc().update("UPDATE products SET price = 6000 WHERE sku = ?", product.sku());
                TestStack.killOne("mysql");

                cart.soonShows(shown -> shown.has(AVAILABILITY, "UNKNOWN").has("lines/0/title", "Sneaker"));
                cart.device(0).changing(product, "quantity", 2).sendOnce().is(200);
                cart.device(1).adding(1, product).sendOnce().is(200);
                ann.get("/cart").sendOnce().is(200).has("lines/0/quantity", 3).has(AVAILABILITY, "UNKNOWN");
                atTheCachedPrice.sendOnce().isRefused(503, "UNAVAILABLE");
            } finally {
                TestStack.restartWhatHasDied();
            }

            Stores.evict(cart.soonShows(AVAILABILITY, "IN_STOCK"));
            atTheCachedPrice.send().isRefused("PRICE_CHANGED");
            cart.checkout(17_000).succeeds().read().has("lines/0/quantity", 3);
            eventually(() -> assertThat(quiet.lines()).anyMatch(line -> line.startsWith(":")));
            long version = guestCart.adding(1, product).send().is(200).number("version");
            eventually(() -> assertThat(quiet.carts()).anyMatch(shown -> shown.number("version") == version));
        }
    }

    @Test
    void whileRedisIsDeadCartsAreReadOnlyAndCanBeCheckedOutOnce() {
        Product kept = shop.product(1);
        Stores.awaitStored(cart.add(2, product).addUnselected(1, kept));
        Checkout checkout = cart.checkout(2 * LIST_PRICE);
        Order order;
        try {
            TestStack.killOne("redis");

            ann.get("/cart").sendOnce().is(200).has("total", 2 * LIST_PRICE).has("lines/1/selected", false);
            for (Request needsRedis : List.of(
                    cart.adding(1, product),
                    cart.removing(product),
                    guestCart.owner().get("/cart"))) {
                needsRedis.sendOnce().isRefused(503, "UNAVAILABLE");
            }
            order = new Order(checkout.sendOnce().is(201).text("orderId"), ann).pay();
            assertThat(cart.quantities()).containsOnlyKeys(kept.sku());
            cart.checkout(2 * LIST_PRICE).sendOnce().isRefused("EMPTY_CART");
        } finally {
            TestStack.restartWhatHasDied();
        }

        // Redis is back with the cart as it was before the checkout.
        cart.checkout(2 * LIST_PRICE).send().isRefused("EMPTY_CART");
        assertThat(checkout.succeeds()).isEqualTo(order);
        cart.device(0).add(1, product).device(1).add(1, product);
        try (CartEvents events = cart.device(0).follow()) {
            events.soonShows(cart.read());
            events.soonShows(cart.device(1).adding(1, product).send());
        }
        assertThat(cart.quantities()).isEqualTo(Map.of(kept.sku(), 1, product.sku(), 3));
    }
}
