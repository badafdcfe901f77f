package dev.doorbuster.system.cart;

import static dev.doorbuster.system.client.Product.LIST_PRICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Checkout;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Product.Stock;
import dev.doorbuster.system.client.Promotion;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.TestStack;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CheckoutRaceTest extends ShopTest {
    private final Cart cart = shop.cartOf(ann);

    @Test
    void shoppersWhoAddedTwoProductsInOppositeOrdersAllGetTheirs() {
        List<Product> both = List.of(shop.product(100), shop.product(100));
        List<Checkout> checkouts = Crowd.atOnce(
                100,
                i -> shop.cartOf(Caller.buyer())
                        .add(1, both.get(i % 2))
                        .add(1, both.get(1 - i % 2))
                        .checkout(2 * LIST_PRICE));

        List<Answer> answers = Crowd.atOnce(checkouts, Checkout::sendOnce);

        assertThat(outcomes(answers)).isEqualTo(Map.of("201", 100L));
        assertThat(both).map(Product::stock).containsOnly(new Stock(100, 0, 0, 100, 0));
    }

    @Test
    void cartsAndASaleEachSellTheirOwnUnitsAndNoMore() {
        Product product = shop.product(10);
        Product plenty = shop.product(20);
        List<Cart> carts =
                Crowd.atOnce(20, i -> shop.cartOf(Caller.buyer()).add(1, plenty).add(1, product));
        Sale sale = shop.saleOf(6, List.of(product)).create();
        shop.percentOff(50, product).create();

        List<Answer> answers = Crowd.atOnce(
                40,
                i -> i < 20
                        ? carts.get(i).checkout(7500).send()
                        : Caller.buyer().asksFor(1, sale));

        assertThat(outcomes(answers))
                .isEqualTo(Map.of("201", 4L, "INSUFFICIENT_STOCK", 16L, "202", 6L, "SOLD_OUT", 14L));
        sale.soonCounts("held", 6);
        assertThat(plenty.stock().held()).isEqualTo(4);
        assertThat(each("total", sale.orders()))
                .as("a sale's orders get no promotions")
                .containsOnly(String.valueOf(Sale.PRICE));
    }

    @Test
    void devicesThatCheckOutOneCartWithDifferentKeysMakeOneOrder() {
        int rounds = 25;
        Product product = shop.product(4 * rounds);
        List<Cart> devices = IntStream.range(0, 4).mapToObj(cart::device).toList();
        for (int round = 0; round < rounds; round++) {
            devices.get(round % 2).add(1, product);

            List<Answer> answers =
                    Crowd.atOnce(devices, device -> device.checkout(LIST_PRICE).send());

            assertThat(outcomes(answers)).as("round %d", round).isEqualTo(Map.of("201", 1L, "EMPTY_CART", 3L));
        }
        assertThat(cart.quantities()).isEmpty();
        assertThat(product.stock().held()).isEqualTo(rounds);
    }

    @Test
    void aDoubleClickOnTheLastUnitAndTheLastUseGetsItsOrderTwice() {
        for (int round = 0; round < 10; round++) {
            Product product = shop.product(1);
            shop.amountOff(1000, product).with("maxUses", 1).create();
            Checkout checkout = cart.add(1, product).checkout(4000);

            List<Order> orders = Crowd.atOnce(
                    4, i -> checkout.at(TestStack.instance("cart", i % 2)).succeeds());

            assertThat(orders).containsOnly(orders.get(0));
        }
    }

    @Test
    void aUnitAddedDuringACheckoutIsOrderedOrStaysInTheCart() {
        int rounds = 15;
        Product product = shop.product(2 * rounds);
        for (int round = 0; round < rounds; round++) {
            Cart own = shop.cartOf(Caller.buyer()).add(1, product);

            List<Answer> answers = Crowd.atOnce(
                    2,
                    i -> i == 0
                            ? own.device(0).checkout(LIST_PRICE).send()
                            : own.device(1).adding(1, product).send().is(200));

            assertThat(answers.get(0).outcome()).isIn("201", "PRICE_CHANGED");
            assertThat(own.quantities())
                    .containsExactly(entry(product.sku(), answers.get(0).status() == 201 ? 1 : 2));
        }
    }

    @Test
    void anOrderThatIsPaidAndCancelledAtOnceEndsOneWay() {
        Product product = shop.product(10);
        Promotion promotion = shop.amountOff(1000, product).with("maxUses", 10).create();
        List<Order> orders = Crowd.atOnce(
                10,
                i -> shop.cartOf(Caller.buyer()).add(1, product).checkout(4000).succeeds());
        List<Payment> payments = orders.stream().map(Order::startPayment).toList();

        Crowd.atOnce(
                20,
                i -> i % 2 == 0
                        ? orders.get(i / 2).cancel()
                        : Payment.signed(payments.get(i / 2).event("payment.succeeded"))
                                .send()
                                .is(200));

        long refunded =
                payments.stream().mapToLong(payment -> payment.refunds().size()).sum();
        assertThat(product.stock()).isEqualTo(new Stock(10, refunded, 0, 0, 10 - refunded));
        assertThat(promotion.uses()).isEqualTo(10 - refunded);
    }
}
