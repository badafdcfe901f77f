package dev.doorbuster.system.promotion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Promotion;
import dev.doorbuster.system.client.PromotionDraft;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PromotionUsesTest extends ShopTest {
    @Test
    void aLimitAddedLaterCountsEarlierOrders() {
        Product product = shop.product(5);
        Promotion promotion = shop.amountOff(1000, product).create();
        shop.cartOf(ann).add(1, product).checkout(4000).succeeds();
        Cart cart = shop.cartOf(ann).add(1, product);

        promotion
                .replacing(shop.amountOff(1000, product).with("maxUsesPerBuyer", 1))
                .send()
                .is(200);
        cart.soonShows(shown -> promotion.isNotAppliedTo(shown, "BUYER_LIMIT_REACHED"));

        promotion
                .replacing(shop.amountOff(1000, product).with("maxUses", 1))
                .send()
                .is(200);
        cart.soonShows(shown -> promotion.isNotAppliedTo(shown, "EXHAUSTED"));

        promotion
                .replacing(shop.amountOff(1000, product).with("maxUses", 2))
                .send()
                .is(200);
        cart.checkout(4000).succeeds();
    }

    /** Each shopper has a product of their own, so that no stock row makes them take turns. */
    @Test
    void checkoutsThatShareOnlyPromotionsTakeAllOfTheirUsesOrNone() {
        List<Product> products = Crowd.atOnce(24, i -> shop.product(1));
        Product[] scope = products.toArray(Product[]::new);
        Promotion unlimited = shop.amountOff(100, scope).create();
        PromotionDraft limit = shop.amountOff(900, scope).with("maxUses", 5);
        Promotion limited = limit.create();
        List<Cart> carts =
                Crowd.atOnce(products, product -> shop.cartOf(Caller.buyer()).add(1, product));

        List<Answer> answers = Crowd.atOnce(carts, cart -> {
            limited.replacing(limit).send().is(200);
            return cart.checkout(4000).send();
        });

        assertThat(outcomes(answers)).isEqualTo(Map.of("201", 5L, "PROMOTION_EXHAUSTED", 19L));
        assertThat(List.of(unlimited.uses(), limited.uses())).containsOnly(5L);

        unlimited.delete().is(200);
        Crowd.atOnce(
                IntStream.range(0, 24)
                        .filter(i -> answers.get(i).status() == 201)
                        .boxed()
                        .toList(),
                i -> new Order(answers.get(i).text("orderId"), carts.get(i).owner())
                        .cancel()
                        .is(200));

        assertThat(limited.uses()).isZero();
        shop.cartOf(ann).add(1, products.get(0)).soonShows("total", 4100);
    }
}
