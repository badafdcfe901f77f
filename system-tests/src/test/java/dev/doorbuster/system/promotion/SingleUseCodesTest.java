package dev.doorbuster.system.promotion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Batch;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Checkout;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Promotion;
import dev.doorbuster.system.client.PromotionDraft;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.TestStack;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SingleUseCodesTest extends ShopTest {
    private final Cart cart = shop.cartOf(ann);
    private final Product product = shop.product(30);
    private final Promotion promotion =
            shop.amountOff(1000, product).with("codesOnly", true).create();
    private final String path = "/admin/promotions/" + promotion.id();

    @Test
    void aHundredThousandAreMadeOnceAndExportedAsPlainText() {
        long revision = revision();
        Request request = generating(100_000);

        request.send().is(201).has("count", 100_000).has("total", 100_000);
        request.send().is(201).has("total", 100_000);
        request.with("count", "1").send().isRefused(422, "IDEMPOTENCY_MISMATCH");

        List<String> rows = admin.get(path + "/codes")
                .header("Accept", "text/csv")
                .send()
                .is(200)
                .body()
                .lines()
                .toList();
        assertThat(rows.get(0)).endsWith("code,used,orderId");
        Pattern unused = Pattern.compile("[A-Z][A-Z2-9]{4}(-[A-Z2-9]{5}){2},false,");
        assertThat(rows.stream()
                        .skip(1)
                        .filter(unused.asMatchPredicate())
                        .distinct()
                        .count())
                .isEqualTo(100_000)
                .isEqualTo(rows.size() - 1);

        cart.add(1, product).read().has("discount", 0);
        cart.entering(rows.get(50_000).split(",", -1)[0]).send().is(200).has("discount", 1000);
        cart.checkout(4000).succeeds();
        assertThat(revision())
                .as("the revision, whose change empties the cache of prices")
                .isEqualTo(revision);
    }

    @Test
    void ofTenBuyersAtOnceOneGetsTheCodeAndCancellingFreesIt() {
        String code = codes(1).get(0);
        List<Cart> carts = Crowd.atOnce(
                10, i -> enter(shop.cartOf(Caller.buyer()).device(i).add(1, product), code));

        List<Answer> answers = Crowd.atOnce(carts, each -> each.checkout(4000).send());

        assertThat(outcomes(answers)).isEqualTo(Map.of("201", 1L, "PROMOTION_EXHAUSTED", 9L));
        int winner = answers.stream().map(Answer::status).toList().indexOf(201);
        Order order = new Order(
                answers.get(winner).text("orderId"), carts.get(winner).owner().at(TestStack.gateway()));
        admin.get(path + "/codes").send().has("items/0/used", true).has("items/0/orderId", order.id());
        admin.get(path).send().has("state", "USED_UP").has("codes", 1);
        Cart loser = carts.get((winner + 1) % carts.size());
        loser.read().has("total", 5000).has("notApplied/0/code", code).has("notApplied/0/reason", "EXHAUSTED");

        order.cancel().is(200);
        admin.get(path).send().has("state", "ACTIVE");
        loser.checkout(4000).succeeds().read().has("promotions/0/code", code);
    }

    @Test
    void ofTwoBuyersInOneBatchOneGetsTheCode() {
        String code = codes(1).get(0);
        Checkout anns = enter(cart.add(1, product), code).checkout(4000);
        Checkout bobs = enter(shop.cartOf(bob).add(1, product), code).checkout(4000);

        List<Answer> answers = Batch.send("cart", RequestBatch.Kind.CHECKOUTS, anns.request(), bobs.request());

        assertThat(answers).map(Answer::outcome).containsExactly("201", "PROMOTION_EXHAUSTED");
        anns.send().has("orderId", answers.get(0).text("orderId"));
    }

    @Test
    void aNewCodeReplacesTheLastUnlessItIsUsed() {
        List<String> codes = codes(3);
        enter(shop.cartOf(bob).add(1, product), codes.get(2)).checkout(4000).succeeds();
        enter(cart.add(1, product), codes.get(0));

        Answer replaced = cart.entering(codes.get(1).replace("-", "").toLowerCase(Locale.ROOT))
                .send()
                .is(200);
        assertThat(replaced.json().get("coupons")).map(JsonNode::asString).containsExactly(codes.get(1));

        cart.entering(codes.get(2))
                .send()
                .has("promotions/0/code", codes.get(1))
                .has("notApplied/0/reason", "EXHAUSTED");
        cart.checkout(4000).succeeds();
        assertThat(each("used", admin.get(path + "/codes").items())).containsExactly("false", "true", "true");
    }

    @Test
    void aGeneratedCodeIsNoOrdinaryOnesUntilItsPromotionIsDeleted() {
        List<String> codes = codes(2);
        enter(cart.add(1, product), codes.get(0));
        PromotionDraft rival = shop.amountOff(1, product).with("code", codes.get(1));
        rival.request().send().isRefused("CODE_TAKEN");

        promotion.delete().is(200);

        cart.read().has("total", 5000);
        cart.checkout(4000).send().isRefused("PRICE_CHANGED");
        cart.entering(codes.get(1)).send().isNotFound();
        cart.withdrawing(codes.get(0)).send().is(200);
        admin.get(path + "/codes").send().isNotFound();
        generating(1).send().isNotFound();
        rival.create();
    }

    @Test
    void badRequestsMakeNoCodeAndGiveNobodyTheDiscount() {
        generating(0).send().isInvalid("count");
        generating(100_001).send().isInvalid("count");
        Promotion automatic = shop.amountOff(1, product).create();
        generating(1)
                .path("/api/v1/admin/promotions/" + automatic.id() + "/codes")
                .send()
                .isRefused("AUTOMATIC_PROMOTION");
        shop.amountOff(1, product)
                .coupon()
                .with("codesOnly", true)
                .request()
                .send()
                .isInvalid("codesOnly");
        assertThat(codes(3)).hasSize(3);
        promotion.replacing(shop.amountOff(1000, product)).send().isInvalid("codesOnly");

        Mysql.jdbc().update("UPDATE promotions SET codes = 999999 WHERE id = ?", promotion.id());
        generating(2).send().isRefused("TOO_MANY_CODES");
        assertThat(admin.get(path + "/codes").pages(2)).map(List::size).containsExactly(2, 1);
    }

    @Test
    @Tag("slow")
    void whileMysqlIsDeadACartShowsItsCodeAsLastSeen() {
        List<String> codes = codes(2);
        enter(cart.add(1, product), codes.get(0)).soonShows("total", 4000);
        try {
            TestStack.killOne("mysql");
            cart.soonShows(shown -> shown.has("lines/0/availability", "UNKNOWN").has("total", 4000));
            cart.device(0).entering(codes.get(1)).sendOnce().isRefused(503, "UNAVAILABLE");
        } finally {
            TestStack.restartWhatHasDied();
        }
        cart.checkout(4000).succeeds();
    }

    private Request generating(int count) {
        return admin.post(path + "/codes").newKey().json(Map.of("count", count));
    }

    private List<String> codes(int count) {
        generating(count).send().is(201);
        return each("code", admin.get(path + "/codes").items());
    }

    private static Cart enter(Cart cart, String code) {
        cart.entering(code).send().is(200);
        return cart;
    }

    private static long revision() {
        return Objects.requireNonNull(
                Mysql.jdbc().queryForObject("SELECT revision FROM promotion_revision", Long.class));
    }
}
