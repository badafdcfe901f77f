package dev.doorbuster.system.cart;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CouponTest extends ShopTest {
    @Test
    void aCodeMayHaveInnerSpacesAndLettersOfAnyScript() {
        Product product = shop.product(1);
        String suffix = Caller.unique("");
        shop.amountOff(7, product).with("code", "双11 Été 10%" + suffix).create();
        String coupons = "/cart/coupons/";
        shop.cartOf(bob).add(1, product);

        bob.put(coupons + URLEncoder.encode("双11 été 10%" + suffix, UTF_8).replace("+", "%20"))
                .send()
                .is(200)
                .has("discount", 7);
        bob.put(coupons + "%C3%A9").send().isNotFound();
        bob.put(coupons + "%C3").send().isInvalid("path");
    }

    @Test
    void aCouponThatWasSpentLongAgoDoesNotHideTheLossOfAnother() {
        Product product = shop.product(3, 1000);
        Promotion old = shop.amountOff(50, product).coupon().with("maxUses", 1).create();
        Promotion last =
                shop.amountOff(100, product).coupon().with("maxUses", 1).create();
        Cart anns = shop.cartOf(ann).add(1, product);
        Cart bobs = shop.cartOf(bob).add(1, product);
        List.of(old, last).forEach(anns::enter);
        List.of(old, last).forEach(bobs::enter);
        anns.checkout(850).succeeds();

        bobs.checkout(900).send().isRefused("PROMOTION_EXHAUSTED");
        bobs.checkout(901).send().isRefused("PRICE_CHANGED");
    }

    private final Cart cart = shop.cartOf(ann);
    private final Product product = shop.product(30);
    private final PromotionDraft draft = shop.amountOff(1000, product).coupon();

    @Test
    void aCouponCountsOnlyWhileEnteredHoweverItIsTyped() {
        Promotion coupon = draft.create();
        String typed = "%20" + coupon.code().toLowerCase(Locale.ROOT) + "%20";
        List.of(0, 1).forEach(device -> shop.cartOf(bob).device(device).enter(coupon));
        assertThat(cart.add(1, product).read().has("total", 5000).body()).doesNotContain(coupon.id());

        cart.entering(typed).send().is(200).has("total", 4000).has("coupons/0", coupon.code());
        assertThat(cart.entering(coupon.code()).send().has("total", 4000).json().get("coupons"))
                .hasSize(1);

        assertThat(cart.withdrawing(typed)
                        .send()
                        .is(200)
                        .has("total", 5000)
                        .json()
                        .get("coupons"))
                .isEmpty();
        cart.withdrawing(typed).send().is(200);
    }

    @Test
    void theCodeOfADeletedCouponCanBeTakenOutAndIsThenUnknown() {
        Promotion coupon = draft.create();
        cart.add(1, product).enter(coupon).soonShows("total", 4000);

        coupon.delete().is(200);

        cart.soonShows("total", 5000).withdrawing(coupon.code()).send().is(200);
        cart.withdrawing(coupon.code()).send().isNotFound();
        cart.entering(coupon.code()).send().isNotFound();
    }

    @Test
    void aCouponThatHasNotStartedIsTakenAndSaysSo() {
        Promotion coupon =
                draft.with("startsAt", Instant.now().plusSeconds(3600)).create();

        cart.add(1, product).enter(coupon).soonShows(shown -> coupon.isNotAppliedTo(shown, "NOT_STARTED"));

        cart.checkout(5000).succeeds();
        assertThat(coupon.uses()).isZero();
    }

    @Test
    void ofTwentyShoppersAtOnceOneGetsTheOnlyUseAndCancellingFreesIt() {
        Promotion coupon = draft.with("maxUses", 1).create();
        List<Cart> carts = Crowd.atOnce(
                20, i -> shop.cartOf(Caller.buyer()).add(1, product).enter(coupon));

        List<Answer> answers = Crowd.atOnce(carts, each -> each.checkout(4000).send());

        assertThat(outcomes(answers)).isEqualTo(Map.of("201", 1L, "PROMOTION_EXHAUSTED", 19L));
        assertThat(List.of(coupon.uses(), product.stock().held())).containsOnly(1L);
        int winner = answers.stream().map(Answer::status).toList().indexOf(201);
        Cart loser = carts.get((winner + 1) % carts.size());
        loser.soonShows(shown -> coupon.isNotAppliedTo(shown.has("total", 5000), "EXHAUSTED"));

        Order order =
                new Order(answers.get(winner).text("orderId"), carts.get(winner).owner());
        assertThat(outcomes(Crowd.atOnce(4, i -> order.cancel()))).containsOnlyKeys("200");

        assertThat(coupon.uses()).isZero();
        loser.soonShows("total", 4000).checkout(4000).succeeds().pay();
        assertThat(coupon.uses()).isEqualTo(1);
    }

    @Test
    void aBuyersOwnUsesAreLimitedUntilOneOfTheirOrdersIsCancelled() {
        Promotion coupon = draft.with("maxUsesPerBuyer", 2).create();
        cart.enter(coupon).add(1, product).checkout(4000).succeeds().pay();
        Order unpaid = cart.add(1, product).checkout(4000).succeeds();

        cart.add(1, product).checkout(4000).send().isRefused("PROMOTION_EXHAUSTED");
        cart.soonShows(shown -> coupon.isNotAppliedTo(shown.has("total", 5000), "BUYER_LIMIT_REACHED"));
        shop.cartOf(bob).add(1, product).enter(coupon).checkout(4000).succeeds();

        unpaid.cancel().is(200);
        cart.soonShows("total", 4000).checkout(4000).succeeds();
        cart.add(1, product).checkout(5000).succeeds();
        assertThat(coupon.uses()).isEqualTo(3);
    }

    @Test
    void aCheckoutRefusedForStockUsesNoCoupon() {
        Promotion coupon = draft.with("maxUses", 1).create();
        cart.add(2, product).enter(coupon);
        product.adjustment(-29).send().is(200);

        cart.checkout(9000).send().isRefused("INSUFFICIENT_STOCK");

        assertThat(coupon.uses()).isZero();
    }
}
