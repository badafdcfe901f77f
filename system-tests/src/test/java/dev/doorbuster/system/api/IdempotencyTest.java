package dev.doorbuster.system.api;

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
import dev.doorbuster.system.client.PromotionDraft;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.SaleDraft;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdempotencyTest extends ShopTest {
    @Test
    void aRepeatedStockAdjustmentCountsOnce() {
        Product product = shop.product(0);
        Request adjustment = product.adjustment(7);

        repeated(adjustment::send, 200, "total");
        isMismatch(adjustment.with("delta", "8"));
        isMismatch(adjustment.with("reason", "\"another\""));

        assertThat(product.stock().total()).isEqualTo(7);
        assertThat(product.movements().items()).hasSize(1);
    }

    @Test
    void aRepeatedSaleIsCreatedOnce() {
        Product product = shop.product(5);
        SaleDraft draft = shop.saleOf(5, List.of(product));
        Request creation = draft.request();

        String id = repeated(creation::send, 201, "id");
        isMismatch(creation.with("items/0/price", "1"));

        assertThat(draft.create().id()).isEqualTo(id);
        assertThat(product.stock()).isEqualTo(new Stock(5, 0, 5, 0, 0));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, -3})
    void aRepeatedSaleAdjustmentCountsOnce(int delta) {
        Sale sale = shop.saleOf(10, List.of(shop.product(20))).create();
        Request adjustment = sale.adjustment(delta);

        repeated(adjustment::send, 200, "id");
        isMismatch(adjustment.with("delta", String.valueOf(delta + 1)));
        isMismatch(adjustment.with("delta", String.valueOf(-delta)));

        sale.soonCounts("remaining", 10 + delta);
        shop.booksBalance();
        adjustment.send().is(200);
        assertThat(sale.product().stock().allocated()).isEqualTo(10 + delta);
    }

    @Test
    void aRepeatedPurchaseIsOneOrderWhileQueuedAndOnceStored() {
        Sale sale = shop.saleOf(10).limit(10).create();
        shop.pauseWriter();
        Purchase purchase = ann.prepares(sale).of(2);

        String id = repeated(purchase::send, 202, "orderId");
        isMismatch(purchase.of(3).request());
        shop.resumeWriter();
        new Order(id, ann).pay();

        isMismatch(purchase.of(3).request());
        assertThat(purchase.wins().id()).isEqualTo(id);
        assertThat(sale.audit().number("remaining")).isEqualTo(8);
    }

    @Test
    void aPurchaseRepeatedForAnotherItemIsAMismatch() {
        Sale sale = shop.saleOf(1, List.of(shop.product(1), shop.product(1)))
                .limit(2)
                .create();
        Purchase purchase = ann.prepares(sale);

        purchase.of(sale.products().get(0)).wins();

        isMismatch(purchase.of(sale.products().get(1)).request());
    }

    @Test
    void aRepeatedPaymentIsOneAttemptAlsoAfterItHasPaid() {
        Order order = ann.buys(shop.saleOf(1).create()).stored();
        Request paying = order.paying();

        String id = repeated(paying::send, 201, "paymentId");
        assertThat(order.startPayment().paymentId()).isNotEqualTo(id);
        new Payment(order.id(), id, Sale.PRICE, "USD").succeeds();

        assertThat(paying.send().is(201).text("paymentId")).isEqualTo(id);
    }

    @Test
    void aRepeatedAdditionToACartCountsOnceAlsoAfterItsLineWasRemoved() {
        Product product = shop.product(3);
        Cart cart = shop.cartOf(ann);
        Request adding = cart.adding(3, product).newKey();

        assertThat(repeated(adding::send, 200, "lines/0/quantity")).isEqualTo("3");
        isMismatch(adding.with("quantity", "1"));
        cart.removing(product).send().is(200);

        assertThat(Cart.quantities(adding.send().is(200))).isEmpty();
    }

    @Test
    void aRepeatedCheckoutIsOneOrderAlsoOnceTheCartHasBeenFilledAgain() {
        Product product = shop.product(5);
        Cart cart = shop.cartOf(ann).add(1, product);
        Checkout checkout = cart.checkout(Product.LIST_PRICE);

        String id = repeated(checkout::send, 201, "orderId");
        isMismatch(checkout.request().with("expectedTotal", "1"));
        new Order(id, ann).pay();
        cart.add(1, product);

        checkout.send().is(201).has("orderId", id).has("status", "PAID");
        assertThat(cart.quantities()).containsExactly(entry(product.sku(), 1));
    }

    @Test
    void aRepeatedPromotionIsCreatedOnce() {
        PromotionDraft draft = shop.percentOff(10, shop.product(0)).coupon();
        Request creation = draft.request();

        String id = repeated(creation::send, 201, "id");
        isMismatch(creation.with("percent", "11"));

        assertThat(draft.create().id()).isEqualTo(id);
    }

    @Test
    void aCartsKeyBelongsToItsOwnerAndIsNotSpentByARefusal() {
        Product product = shop.product(2);
        for (Cart cart : List.of(shop.cartOf(ann), shop.cartOf(bob))) {
            Checkout checkout = cart.checkout(Product.LIST_PRICE).key("same");
            checkout.send().isRefused("EMPTY_CART");
            cart.adding(3, product).key("same").send().isRefused("INSUFFICIENT_STOCK");

            cart.adding(1, product).key("same").send().is(200);
            checkout.succeeds();
        }

        assertThat(product.stock().held()).isEqualTo(2);
    }

    @Test
    void aRefusalIsNotRemembered() {
        Product product = shop.product(0);
        Request removal = product.adjustment(-1);
        SaleDraft draft = shop.saleOf(1, List.of(product));
        removal.send().isRefused("INSUFFICIENT_STOCK");
        draft.request().send().isRefused("INSUFFICIENT_STOCK");

        product.adjustment(2).send().is(200);

        removal.send().is(200);
        draft.create();
        assertThat(product.stock()).isEqualTo(new Stock(1, 0, 1, 0, 0));
    }

    @Test
    void aKeyIsTheSameQuotedAndAnotherInAnotherCase() {
        Purchase purchase = ann.prepares(shop.saleOf(5).limit(5).create());
        String id = purchase.key("abc").wins().id();

        assertThat(purchase.key("\"abc\"").wins().id()).isEqualTo(id);
        assertThat(purchase.key("ABC").wins().id()).isNotEqualTo(id);
        assertThat(purchase.key("k".repeat(128)).wins().id()).isNotEqualTo(id);
    }

    @Test
    void aKeyBelongsToOneCallerAndOneResource() {
        Product first = shop.product(0);
        Product second = shop.product(0);
        first.adjustment(2).key("same").send().is(200);
        second.adjustment(2).key("same").send().is(200);
        new Product(first.sku(), Caller.admin())
                .adjustment(2)
                .key("same")
                .send()
                .is(200);
        assertThat(List.of(first.stock().total(), second.stock().total())).containsExactly(4L, 2L);

        Sale sale = shop.saleOf(2, List.of(first)).create();
        Sale other = shop.saleOf(2, List.of(second)).create();
        assertThat(Stream.of(ann.prepares(sale), bob.prepares(sale), ann.prepares(other))
                        .map(purchase -> purchase.key("same").wins().id()))
                .doesNotHaveDuplicates();
    }

    /** Sends eight at once and one more afterwards; all must give the same value of the field. */
    private static String repeated(Supplier<Answer> send, int status, String field) {
        List<String> values = Crowd.atOnce(8, i -> send.get().is(status).text(field));
        String value = send.get().is(status).text(field);
        assertThat(values).containsOnly(value);
        return value;
    }

    private static void isMismatch(Request request) {
        request.send().isRefused(422, "IDEMPOTENCY_MISMATCH");
    }
}
