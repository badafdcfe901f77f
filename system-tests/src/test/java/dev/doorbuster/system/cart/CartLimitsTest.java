package dev.doorbuster.system.cart;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Promotion;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CartLimitsTest extends ShopTest {
    private final Cart cart = shop.cartOf(ann);
    private final Cart guestCart = shop.cartOf(Caller.guest());

    @Test
    void aCartTakes200LinesAndNoMoreAndChecksThemAllOut() {
        List<Product> products = Crowd.atOnce(201, i -> shop.product(2, 100));
        Cart device = cart.device(0);
        Product last = products.get(200);
        products.subList(0, 200)
                .forEach(product -> device.adding(1, product).sendUnchecked().is(200));
        guestCart.add(1, products.get(1)).add(1, last);

        changeNothing("lines", cart.adding(1, last), cart.merging(guestCart));

        Order order = cart.add(1, products.get(0)).checkout(20_100).succeeds();
        assertThat(Cart.quantities(order.read())).hasSize(200);
        assertThat(Cart.quantities(cart.merging(guestCart).send().is(200))).hasSize(2);
    }

    @Test
    void aLineTakes999UnitsAndNoMore() {
        Product product = shop.product(2000);
        cart.add(998, product);
        guestCart.add(2, product);

        changeNothing("quantity", cart.adding(2, product), cart.merging(guestCart));

        guestCart.changing(product, "quantity", 1).send().is(200);
        cart.merging(guestCart).send().is(200).has("lines/0/quantity", 999);
    }

    @Test
    void devicesThatAddAtOnceDoNotPassTheLimitTogether() {
        Product product = shop.product(2000);
        cart.add(996, product);

        List<Answer> answers =
                Crowd.atOnce(10, i -> cart.device(i).adding(1, product).send());

        assertThat(outcomes(answers)).isEqualTo(Map.of("200", 3L, "INVALID_REQUEST", 7L));
        cart.read().has("lines/0/quantity", 999);
    }

    @Test
    void aCartTakes20CouponsAndNoMore() {
        Product product = shop.product(1);
        List<Promotion> coupons = Stream.generate(
                        () -> shop.amountOff(1, product).coupon().create())
                .limit(21)
                .toList();
        Promotion last = coupons.get(20);
        List.of(0, 1).forEach(device -> guestCart.device(device).enter(last));
        coupons.subList(0, 20).forEach(cart.add(1, product)::enter);

        changeNothing("coupons", cart.entering(last.code()), cart.merging(guestCart));

        cart.entering(coupons.get(0).code()).send().is(200).has("discount", 20);
    }

    @ParameterizedTest
    @ValueSource(strings = {"callsPerUser", "perAddress"})
    void cartCallsAreRateLimited(String limit) {
        Request limits = admin.put("/admin/limits");
        try {
            limits.json(Map.of(limit, Map.of("perSecond", 1, "burst", 2)))
                    .send()
                    .is(200);

            for (Caller shopper : List.of(ann, guestCart.owner())) {
                eventually(() -> assertThat(shopper.get("/cart")
                                .sendOnce()
                                .isRefused(429, "RATE_LIMITED")
                                .text("detail"))
                        .contains(limit));
            }
        } finally {
            limits.body("{}").send().is(200);
        }
    }

    private void changeNothing(String field, Request... edits) {
        List<Cart.Contents> before = List.of(cart.contents(), guestCart.contents());
        Stream.of(edits).forEach(edit -> edit.send().isInvalid(field));
        assertThat(List.of(cart.contents(), guestCart.contents())).isEqualTo(before);
    }
}
