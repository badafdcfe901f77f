package dev.doorbuster.system.cart;

import static dev.doorbuster.system.harness.Waiting.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Product.Stock;
import dev.doorbuster.system.client.Promotion;
import dev.doorbuster.system.client.ShopTest;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CartPricingTest extends ShopTest {
    private final Cart cart = shop.cartOf(ann);

    @Test
    void theOddCentOfADiscountGoesToTheSmallestSkuInCartAndOrder() {
        Product[] descending = Stream.generate(() -> shop.product(1, 2000))
                .limit(3)
                .sorted(Comparator.comparing(Product::sku).reversed())
                .toArray(Product[]::new);
        shop.amountOff(1000, descending).create();
        Stream.of(descending).forEach(product -> cart.add(1, product));

        Answer shown = cart.soonShows("total", 5000).read();
        Answer order = cart.checkout(5000).succeeds().read();

        for (Answer priced : List.of(shown, order)) {
            assertThat(priced.json()
                            .get("lines")
                            .valueStream()
                            .collect(Collectors.toMap(
                                    line -> line.get("sku").asString(),
                                    line -> line.get("discount").intValue())))
                    .isEqualTo(Map.of(descending[2].sku(), 334, descending[1].sku(), 333, descending[0].sku(), 333));
        }
    }

    @Test
    void aDiscountThatTheUnitsOfALineCannotShareEvenlyLosesNoCent() {
        Product product = shop.product(3, 1000);
        shop.amountOff(1000, product).create();

        cart.add(3, product).soonShows("lines/0/total", 2000);

        cart.checkout(2000).succeeds().read().has("lines/0/total", 2000).has("lines/0/unitPrice", 1000);
    }

    @Test
    void aRoundedTotalIsTheSameInCartOrderAndPayment() {
        Product product = shop.product(1, 4995);
        Promotion promotion = shop.percentOff(10, product).create();

        cart.add(1, product)
                .soonShows(shown -> shown.has("total", 4495)
                        .has("promotions/0/id", promotion.id())
                        .has("promotions/0/amount", 500));
        Order order = cart.checkout(4495).succeeds();
        order.read().has("total", 4495);
        Answer attempt = order.paying().send().is(201);
        Payment payment = new Payment(order.id(), attempt.text("paymentId"), 4495, "USD");
        assertThat(visitor.get("/sandbox/payments/" + payment.paymentId())
                        .send()
                        .is(200)
                        .body())
                .contains("44.95");
        payment.succeeds();

        order.is("PAID");
        assertThat(payment.refunds()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"PERCENT_OFF, percent, 100", "AMOUNT_OFF, amount, 50000"})
    void aDiscountOfEverythingOrMoreLeavesZeroWhichIsPaidAtOnce(String type, String field, int value) {
        Product product = shop.product(2);
        shop.promotion(type, product).with(field, value).create();

        cart.add(2, product).soonShows(shown -> shown.has("discount", 10_000).has("total", 0));

        cart.checkout(0).send().is(201).has("status", "PAID");
        assertThat(product.stock()).isEqualTo(new Stock(2, 0, 0, 0, 2));
        assertThat(each("kind", product.movements().items())).containsExactly("CHECKED_OUT_FREE", "ADJUSTED");
    }

    @Test
    void removingALineTakesAThresholdsDiscountAwayAtOnceAndShowsWhatIsMissing() {
        Product kept = shop.product(1, 6000);
        Product removed = shop.product(1, 6000);
        Promotion promotion =
                shop.amountOff(1000, kept, removed).with("minSubtotal", 10_000).create();
        cart.add(1, kept).add(1, removed).soonShows("total", 11_000);

        for (Answer shown :
                List.of(cart.device(0).removing(removed).send(), cart.device(1).read())) {
            promotion.isNotAppliedTo(shown.has("discount", 0).has("total", 6000), "BELOW_THRESHOLD");
            assertThat(promotion.notAppliedTo(shown).get("shortfall").intValue())
                    .isEqualTo(4000);
        }
    }

    @Test
    void aPromotionThatEndsBetweenViewingAndCheckoutChangesThePrice() {
        Product product = shop.product(1);
        Promotion promotion = shop.percentOff(10, product).create();
        Cart.Contents before = cart.add(1, product).soonShows("total", 4500).contents();

        // The end is set only now, so that a slow machine cannot miss the discount.
        Instant end = Instant.now().plusSeconds(1);
        promotion
                .replacing(shop.percentOff(10, product).with("endsAt", end))
                .send()
                .is(200);
        waitUntil(end);

        cart.checkout(4500).send().isRefused("PRICE_CHANGED");
        assertThat(product.stock().held()).isZero();
        assertThat(cart.soonShows("total", 5000).contents()).isEqualTo(before);
    }

    @Test
    void aNewChangedOrDeletedPromotionCountsAtCheckoutAtOnceAndShowsOnBothInstances() {
        Product product = shop.product(1);
        cart.add(1, product).soonShows("total", 5000);

        Promotion promotion = shop.percentOff(10, product).create();
        changesTheTotal(5000, 4500);
        promotion.replacing(shop.percentOff(12.25, product)).send().is(200);
        changesTheTotal(4500, 4387);
        promotion.delete().is(200);
        changesTheTotal(4387, 5000);
    }

    @Test
    void aPromotionForACategoryFollowsAProductIntoIt() {
        Product product = shop.product(1);
        String category = Caller.unique("category");
        Promotion promotion = shop.percentOff(10, shop.product(0))
                .with("categories", List.of(category))
                .create();
        cart.add(1, product).soonShows(shown -> promotion.isNotAppliedTo(shown, "NO_ITEMS_IN_SCOPE"));

        product.change("category", category);

        changesTheTotal(5000, 4500);
    }

    private void changesTheTotal(long from, long to) {
        List.of(0, 1)
                .forEach(device -> cart.device(device).checkout(from).send().isRefused("PRICE_CHANGED"));
        cart.soonShows("total", to);
    }
}
