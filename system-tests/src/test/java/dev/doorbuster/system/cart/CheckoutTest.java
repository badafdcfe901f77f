package dev.doorbuster.system.cart;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Product.Stock;
import dev.doorbuster.system.client.Promotion;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.ExtraInstance;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CheckoutTest extends ShopTest {
    private final Cart cart = shop.cartOf(ann);
    private final Product shoe = shop.product(5, 2000);
    private final Product sock = shop.product(5, 300);

    @Test
    void theSelectedLinesBecomeOneOrderAndTheOthersStay() {
        Product later = shop.product(1);
        cart.add(2, shoe).addUnselected(1, later).add(3, sock);

        Order order = cart.checkout(4900).succeeds().is("PENDING_PAYMENT");

        Answer stored = order.read().has("total", 4900).has("buyerId", ann.name());
        assertThat(Cart.quantities(stored)).isEqualTo(Map.of(shoe.sku(), 2, sock.sku(), 3));
        assertThat(order.id()).startsWith("cart-");
        assertThat(stored.json().has("saleId")).isFalse();
        assertThat(stored.time("payBy")).isEqualTo(stored.time("createdAt").plusSeconds(900));
        assertThat(cart.quantities()).containsExactly(entry(later.sku(), 1));
        assertThat(shoe.stock()).isEqualTo(new Stock(5, 3, 0, 2, 0));
        cart.checkout(0).send().isRefused("EMPTY_CART");
        bob.get("/orders/" + order.id()).send().isNotFound();
        new Order(order.id(), bob).cancel().isNotFound();
    }

    @Test
    void oneShortLineRefusesAllOfThemWhicheverItIs() {
        Cart.Contents before = cart.add(2, shoe).add(2, sock).contents();

        for (Product scarce : List.of(shoe, sock)) {
            scarce.adjustment(-4).send().is(200);
            cart.checkout(4600).send().isRefused("INSUFFICIENT_STOCK");
            scarce.adjustment(4).send().is(200);
        }

        assertThat(List.of(shoe.stock(), sock.stock())).containsOnly(new Stock(5, 5, 0, 0, 0));
        assertThat(cart.contents()).isEqualTo(before);
        cart.checkout(4600).succeeds();
    }

    @Test
    void aTotalThatIsOneCentOffEitherWayIsRefused() {
        cart.add(1, shoe);

        cart.checkout(1999).send().isRefused("PRICE_CHANGED");
        cart.checkout(2001).send().isRefused("PRICE_CHANGED");
    }

    @Test
    void payingSellsEveryLineAtThePriceOfTheCheckout() {
        Order order = cart.add(2, shoe).add(3, sock).checkout(4900).succeeds();
        shoe.change("price", 9000);
        order.addressing().send().is(200);

        order.pay().read().has("total", 4900);

        order.cancel().isRefused("ALREADY_PAID");
        assertThat(List.of(shoe.stock(), sock.stock()))
                .containsExactly(new Stock(5, 3, 0, 0, 2), new Stock(5, 2, 0, 0, 3));
        assertThat(each("kind", sock.movements().items())).containsExactly("PAID", "CHECKED_OUT", "ADJUSTED");
    }

    @Test
    void cancellingReturnsEveryLineForOthersAndALatePaymentIsARefundDue() {
        Cart bobs = shop.cartOf(bob).add(5, shoe);
        Order order = cart.add(5, shoe).add(3, sock).checkout(10_900).succeeds();
        Payment late = order.startPayment();
        bobs.checkout(10_000).send().isRefused("INSUFFICIENT_STOCK");

        order.cancel().is(200);
        bobs.checkout(10_000).succeeds();
        late.succeeds();

        order.is("CANCELLED");
        assertThat(each("reason", late.refunds())).containsExactly("LATE_PAYMENT");
        assertThat(each("kind", sock.movements().items()))
                .containsExactly("RELEASED_TO_PRODUCT", "CHECKED_OUT", "ADJUSTED");
    }

    @Test
    void anExpiredOrderReturnsItsUnitsAndItsCoupon() throws IOException {
        Promotion coupon = shop.amountOff(1000, shoe)
                .coupon()
                .with("maxUses", 1)
                .with("maxUsesPerBuyer", 1)
                .create();
        cart.add(5, shoe).add(1, sock).enter(coupon);
        Order order;
        try (ExtraInstance hasty =
                ExtraInstance.of("cart", settings -> settings.put("DOORBUSTER_CART_PAYMENT_WINDOW_SECONDS", "1"))) {
            order = cart.at(hasty.awaitReady()).checkout(9300).succeeds();
        }

        Answer expired = order.becomes("EXPIRED").read();

        assertThat(expired.time("updatedAt")).isAfterOrEqualTo(expired.time("payBy"));
        assertThat(List.of(shoe.stock(), sock.stock())).containsOnly(new Stock(5, 5, 0, 0, 0));
        assertThat(coupon.uses()).isZero();
        eventually(() -> cart.add(5, shoe));
        cart.checkout(9000).succeeds();
    }
}
