package dev.doorbuster.system.cart;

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
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.TestStack;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** The review of a cart with shipping, and the checkout that follows it. */
class QuoteTest extends ShopTest {
    private final Cart cart = shop.cartOf(ann);
    private final Product mug = shipped(shop.product(20), """
            [{"countries": ["GB"], "fee": 490, "freeOver": 10000}, {"countries": ["US"], "fee": 1500}]""");

    @Test
    void theQuotesTotalIsWhatTheCheckoutCharges() {
        Promotion coupon = shop.amountOff(1, mug).coupon().create();
        cart.add(2, mug).addUnselected(1, shop.product(1));
        assertThat(quote(cart, "GB").has("total", 10_000).json().get("charges")).isEmpty();
        Cart.Contents before = cart.enter(coupon).contents();

        Answer quote = quote(cart, "GB")
                .has("discount", 1)
                .has("charges/0/amount", 490)
                .has("total", 10_489)
                .has("freeShippingShortfall", 1)
                .has("requiresAddress", true);

        assertThat(cart.contents()).isEqualTo(before);
        to("GB", cart.checkout(9999)).send().isRefused("PRICE_CHANGED");
        to("GB", cart.checkout(quote.number("total")))
                .succeeds()
                .read()
                .has("total", 10_489)
                .has("charges/0/amount", 490)
                .has("shippingAddress/country", "GB");
    }

    @Test
    void aGuestGetsAQuoteEvenWithoutABodyAndWithLinesThatCannotBeBought() {
        Product hidden = shop.product(1);
        Cart guests = shop.cartOf(Caller.guest());
        guests.owner().post("/cart/quote").send().is(200).has("total", 0).has("requiresAddress", false);
        guests.add(3, mug).add(1, hidden);
        mug.adjustment(-19).send().is(200);
        hidden.change("active", false);

        Answer quote = guests.owner().post("/cart/quote").send().is(200).has("requiresAddress", true);

        assertThat(quote.has("lines/0/available", 1)
                        .has("lines/1/available", 0)
                        .json()
                        .get("charges"))
                .isEmpty();
        quote(guests, "US").has("charges/0/amount", 1500);
    }

    @Test
    void aMissingBadOrUnservedAddressChangesNothing() {
        Cart.Contents before = cart.add(1, mug).contents();

        cart.checkout(5000).send().isRefused("ADDRESS_REQUIRED");
        to("FR", cart.checkout(5000)).send().isRefused("NOT_SHIPPED_THERE").has("sku", mug.sku());
        quoting(cart, "FR").send().isRefused("NOT_SHIPPED_THERE");
        to(" ", cart.checkout(5490)).send().isInvalid("shippingAddress.country");
        quoting(cart, " ").send().isInvalid("shippingAddress.country");

        assertThat(cart.contents()).isEqualTo(before);
    }

    @Test
    void anAddressIsKeptEvenIfNoProfileNeedsIt() {
        to("GB", cart.add(1, shop.product(1)).checkout(5000)).succeeds().read().has("shippingAddress/city", "London");
    }

    @Test
    void freeGoodsAreOnlyPaidAtOnceIfShippingIsFreeToo() {
        shop.percentOff(100, mug).create();
        to("GB", cart.add(1, mug).checkout(490))
                .succeeds()
                .is("PENDING_PAYMENT")
                .pay();

        shop.promotion("FREE_SHIPPING", mug).create();
        to("GB", cart.add(1, mug).checkout(0)).succeeds().is("PAID");
    }

    @Test
    void aSwapAtTheSamePriceIsNoticedAloneAndInABatch() {
        Product small = shop.product(1);
        Checkout stale = ifUnchanged(cart.add(1, small).checkout(5000));
        cart.removing(small).send().is(200);
        cart.add(1, shop.product(1));

        stale.send().is(412);
        stale.at(TestStack.instance("cart", 0)).send().is(412);
        Batch.send("cart", RequestBatch.Kind.CHECKOUTS, stale.request()).get(0).is(412);
        stale.request().header("If-Match", "latest").send().isInvalid("If-Match");

        Checkout current = ifUnchanged(cart.checkout(5000));
        Order order = current.succeeds();
        assertThat(current.succeeds()).isEqualTo(order);
    }

    @Test
    void aRetryIsJudgedByItsFirstRequestAlthoughTheOrdersAddressAndFeeHaveChanged() {
        Checkout first = to("GB", cart.add(1, mug).checkout(5490)).key("once");
        Order order = first.succeeds();
        order.addressing().with("country", "\"US\"").send().is(200).has("total", 6500);

        assertThat(first.succeeds()).isEqualTo(order);
        for (Checkout other : List.of(
                to("US", cart.checkout(6500)),
                to("US", cart.checkout(5490)),
                to("GB", cart.checkout(6500)),
                cart.checkout(6500))) {
            other.key("once").send().isRefused(422, "IDEMPOTENCY_MISMATCH");
        }
    }

    @Test
    void aRetryWithoutAnAddressFindsItsOrderAfterThatGotOne() {
        Checkout first = cart.add(1, shop.product(1)).checkout(5000);
        Order order = first.succeeds();
        order.addressing().send().is(200);

        assertThat(first.succeeds()).isEqualTo(order);
        to("GB", first).send().isRefused(422, "IDEMPOTENCY_MISMATCH");
    }

    @Test
    void freeShippingWaivesTheFeeAndIsNotSpentWhereThereIsNone() {
        Promotion coupon =
                shop.promotion("FREE_SHIPPING", mug).coupon().with("maxUses", 1).create();
        cart.add(2, mug).enter(coupon).read().has("promotions/0/amount", 0).has("promotions/0/freeShipping", true);
        coupon.isNotAppliedTo(quote(cart, "GB"), "NOTHING_TO_SAVE");
        to("GB", cart.checkout(10_000)).succeeds();
        assertThat(coupon.uses()).isZero();
        Cart bobs = shop.cartOf(bob).add(1, mug).enter(coupon);

        Answer quote = quote(cart.add(1, mug), "US")
                .has("total", 5000)
                .has("discount", 0)
                .has("promotions/0/amount", 1500);
        Answer order = to("US", cart.checkout(5000)).succeeds().read();

        assertThat(quote.json().get("charges")).isEmpty();
        assertThat(order.json().get("charges")).isEmpty();
        assertThat(order.json().get("promotions")).isEqualTo(quote.json().get("promotions"));
        to("US", bobs.checkout(5000)).send().isRefused("PROMOTION_EXHAUSTED");
    }

    @Test
    void anOrderKeepsItsTitlesAndPromotionsAsBought() {
        Product cap = shop.product(1);
        cap.change("merchantSku", "Cap / 58");
        Promotion coupon = shop.amountOff(700, cap).coupon().create();
        Order order = cart.add(1, cap).enter(coupon).checkout(4300).succeeds();

        cap.saving("Renamed").send().is(200);
        coupon.delete().is(200);

        order.read()
                .has("lines/0/title", "Sneaker")
                .has("lines/0/merchantSku", "Cap / 58")
                .has("promotions/0/name", "Offer")
                .has("promotions/0/code", coupon.code())
                .has("promotions/0/amount", 700);
    }

    @Test
    @Tag("slow")
    void aBatchHandsBackTheCheckoutsForWhoseLongRecordsItHasNoRoom() {
        Product cap = shop.product(30);
        Crowd.atOnce(
                10,
                i -> IntStream.range(0, 15)
                        .mapToObj(n -> shop.amountOff(1, cap)
                                .with("name", "n".repeat(255))
                                .create())
                        .toList());
        List<Checkout> checkouts =
                Crowd.atOnce(30, i -> shop.cartOf(Caller.buyer()).add(1, cap).checkout(4850));

        List<Answer> answers = Batch.send(
                "cart",
                RequestBatch.Kind.CHECKOUTS,
                checkouts.stream().map(Checkout::request).toArray(Request[]::new));

        assertThat(answers).map(Answer::status).startsWith(201, 201).endsWith(RequestBatch.SEND_ALONE.status());
        checkouts.forEach(Checkout::succeeds);
    }

    private Product shipped(Product product, String rates) {
        String profile = Caller.unique("profile");
        admin.put("/admin/shipping-profiles/" + profile)
                .body("{\"rates\": " + rates + "}")
                .send()
                .is(201);
        product.change("shippingProfile", profile);
        return product;
    }

    /** A shop may have only so many profiles. */
    @AfterEach
    void deleteTheProfile() {
        String profile = admin.get("/admin/products/" + mug.sku()).send().text("shippingProfile");
        mug.saving("Sneaker").send().is(200);
        admin.request("DELETE", "/admin/shipping-profiles/" + profile).send().is(200);
    }

    private Checkout ifUnchanged(Checkout checkout) {
        String version = cart.read().text("version");
        return new Checkout(
                checkout.buyer(), checkout.promised(), checkout.request().header("If-Match", version));
    }

    private static Answer quote(Cart cart, String country) {
        return quoting(cart, country).send().is(200);
    }

    private static Request quoting(Cart cart, String country) {
        return addressed(cart.owner().post("/cart/quote").body("{}"), country);
    }

    private static Checkout to(String country, Checkout checkout) {
        return new Checkout(checkout.buyer(), checkout.promised(), addressed(checkout.request(), country));
    }

    private static Request addressed(Request request, String country) {
        return request.with("shippingAddress", JsonMapper.shared().writeValueAsString(Order.ADDRESS))
                .with("shippingAddress/country", '"' + country + '"');
    }
}
