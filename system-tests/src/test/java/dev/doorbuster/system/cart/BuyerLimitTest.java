package dev.doorbuster.system.cart;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.catalogue.ProductCopies;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.Redis;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BuyerLimitTest extends ShopTest {
    private final Cart cart = shop.cartOf(ann);
    private final Product console = shop.product(50);

    @BeforeEach
    void limitItToThree() {
        console.change("perBuyerLimit", 3);
        shop.cartOf(Caller.buyer()).add(1, console).soonShows("lines/0/perBuyerLimit", 3);
    }

    @Test
    void aLineCannotGrowBeyondTheLimit() {
        cart.add(3, console)
                .adding(1, console)
                .send()
                .isRefused("LIMIT_REACHED")
                .has("sku", console.sku())
                .has("available", 3);
        cart.changing(console, "quantity", 60).send().isRefused("LIMIT_REACHED").has("available", 3);
    }

    @Test
    void paidAndUnpaidOrdersCountUntilTheyAreCancelled() {
        cart.add(1, console).checkout(5000).succeeds().pay();
        Order unpaid = cart.add(1, console).checkout(5000).succeeds();

        cart.add(2, console)
                .checkout(10_000)
                .send()
                .isRefused("LIMIT_REACHED")
                .has("sku", console.sku())
                .has("available", 1);
        ann.post("/cart/quote").send().is(200).has("lines/0/available", 1);
        shop.cartOf(bob).add(3, console).checkout(15_000).succeeds();

        unpaid.cancel().is(200);
        cart.checkout(10_000).succeeds();
    }

    @Test
    void unitsThatARefundHasPutBackCanBeBoughtAgain() {
        shop.percentOff(100, console).create();
        Order order = cart.add(3, console).checkout(0).succeeds();

        order.refunding(true)
                .with("lines", "[{\"sku\": \"%s\", \"quantity\": 1}]".formatted(console.sku()))
                .send()
                .is(201);

        cart.add(2, console).checkout(0).send().isRefused("LIMIT_REACHED").has("available", 1);
    }

    @Test
    void aCachedProductWithoutTheLimitIsShownButTheCheckoutKnowsBetter() {
        Product cached = shop.product(9);
        Mysql.jdbc().update("UPDATE products SET per_buyer_limit = 1 WHERE sku = ?", cached.sku());
        String asReleased =
                "{\"sku\":\"%s\",\"title\":\"Cached\",\"price\":5000,\"imageUrl\":null,\"category\":null,\"forSale\":true}"
                        .formatted(cached.sku());
        // Creating a product deletes its copies again a moment later, so the first try can come too early.
        eventually(() -> {
            Redis.run(redis -> redis.setex(ProductCopies.key(cached.sku()), 30, asReleased));
            Redis.run(redis -> redis.publish(ProductCopies.CHANNEL, cached.sku()));
            cart.device(0).removing(cached).send().is(200);
            cart.device(0).adding(2, cached).send().is(200).has("lines/0/title", "Cached");
        });

        cart.checkout(10_000).send().isRefused("LIMIT_REACHED").has("available", 1);
    }

    @Test
    void devicesThatRaceStayWithinTheLimit() {
        for (int round = 0; round < 3; round++) {
            Crowd.atOnce(8, device -> {
                cart.device(device).adding(1, console).send();
                return cart.device(device).checkout(cart.read().number("total")).send();
            });
        }

        assertThat(console.stock().held()).isBetween(1L, 3L);
    }
}
