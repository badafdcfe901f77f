package dev.doorbuster.system.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.batch.RequestBatch.Kind;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Batch;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Checkout;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Promotion;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Mysql;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The members of one batch share a commit, and a bad one fails alone. */
class SharedCommitTest extends ShopTest {
    private static final String ALONE = "0";

    @Test
    void paymentsOfOneSaleShareACommitAndEachEndsAsItWouldAlone() {
        Sale sale = shop.saleOf(4).create();
        List<Order> orders = winners(sale, 4);
        Payment good = orders.get(0).startPayment();
        Payment second = orders.get(0).startPayment();
        Payment other = orders.get(1).startPayment();
        Payment tooLittle = new Payment(orders.get(2).id(), Caller.unique("pay"), 1, "USD");
        Payment forged = orders.get(3).startPayment();
        Payment stray = new Payment(Caller.unique("order"), Caller.unique("pay"), 1, "USD");
        long version = version(sale);

        List<Answer> answers = Batch.send(
                "order",
                Kind.PAYMENT_REPORTS,
                report(good),
                report(forged).header("webhook-id", "another"),
                report(good),
                report(second),
                report(tooLittle),
                Payment.signed(forged.event("payment.failed")),
                report(stray),
                report(other));

        assertThat(answers)
                .map(Answer::outcome)
                .containsExactly("200", "UNAUTHENTICATED", "200", "200", "200", ALONE, "200", "200");
        assertThat(version(sale)).isEqualTo(version + 1);
        assertThat(orders)
                .map(order -> order.read().text("status"))
                .containsExactly("PAID", "PAID", "PENDING_PAYMENT", "PENDING_PAYMENT");
        assertThat(each("paymentId", good.refunds())).containsExactly(second.paymentId());
        assertThat(Stream.of(good, other, tooLittle, stray)
                        .flatMap(payment -> each("reason", payment.refunds()).stream()))
                .containsExactly("SECOND_PAYMENT", "WRONG_AMOUNT", "UNKNOWN_ORDER");
    }

    @Test
    void cancellationsShareACommitAndSpareWhatIsPaidOrAnothers() {
        Sale sale = shop.saleOf(4).create();
        List<Order> orders = winners(sale, 4);
        orders.get(1).pay();
        long version = version(sale);

        List<Answer> answers = Batch.send(
                "order",
                Kind.CANCELLATIONS,
                cancelling(orders.get(0)),
                cancelling(orders.get(1)),
                cancelling(orders.get(2)),
                cancelling(new Order(orders.get(3).id(), ann)));

        assertThat(answers).map(Answer::outcome).containsExactly("200", "ALREADY_PAID", "200", ALONE);
        assertThat(version(sale)).isEqualTo(version + 1);
        assertThat(orders)
                .map(order -> order.read().text("status"))
                .containsExactly("CANCELLED", "PAID", "CANCELLED", "PENDING_PAYMENT");
    }

    @Test
    void eachBuyerOfABatchGetsTheirOwnAddressAndPayment() {
        List<Order> orders =
                winners(shop.saleOf(4).with("requiresAddress", true).create(), 4);
        orders.get(3).cancel().is(200);

        List<Answer> saved = Batch.send(
                "order",
                Kind.ADDRESSES,
                orders.get(0).addressing().with("city", "\"北京\""),
                orders.get(1).addressing().withoutField("city"),
                orders.get(2).addressing(),
                orders.get(3).addressing());

        assertThat(saved).map(Answer::outcome).containsExactly("200", ALONE, "200", "NOT_PAYABLE");
        orders.get(0).read().has("shippingAddress/city", "北京");
        saved.get(2).has("id", orders.get(2).id()).has("shippingAddress/city", "London");

        Request repeated = orders.get(0).paying();
        String first = repeated.send().is(201).text("paymentId");
        List<Answer> started = Batch.send(
                "order",
                Kind.PAYMENT_STARTS,
                repeated,
                orders.get(1).paying(),
                orders.get(2).paying(),
                orders.get(3).paying());

        assertThat(started).map(Answer::outcome).containsExactly("201", "ADDRESS_REQUIRED", "201", "NOT_PAYABLE");
        started.get(0).has("paymentId", first);
        assertThat(each(
                        "id",
                        admin.get("/admin/payments?orderId=" + orders.get(2).id())
                                .items()))
                .containsExactly(started.get(2).text("paymentId"));
    }

    @Test
    void aBatchOfPollsShowsEachBuyerTheirOwnOrderQueuedOrStored() {
        Sale sale = shop.saleOf(2).create();
        Order stored = ann.buys(sale).stored();
        shop.pauseWriter();
        Order queued = bob.buys(sale);

        List<Answer> answers = Batch.send(
                "order",
                Kind.ORDER_READS,
                ann.get("/orders/" + queued.id()),
                bob.get("/orders/" + queued.id()),
                visitor.get("/orders/" + stored.id()),
                ann.get("/orders/" + stored.id()),
                bob.get("/orders/" + stored.id()),
                ann.get("/orders/" + Ids.order(sale.id(), "nobody", IdempotencyKey.fromHeader("none"))));

        assertThat(answers)
                .map(Answer::outcome)
                .containsExactly("NOT_FOUND", "200", "UNAUTHENTICATED", "200", "NOT_FOUND", "NOT_FOUND");
        answers.get(1).has("id", queued.id()).has("status", "QUEUED");
        assertThat(answers.get(3).body()).isEqualTo(stored.read().body());
    }

    @Test
    void checkoutsOfOneBatchGetNoMoreUnitsOrUsesThanThereAre() {
        Product product = shop.product(4, 1000);
        Promotion twice = shop.amountOff(100, product).with("maxUses", 2).create();
        List<Cart> carts = Stream.of(2, 3, 1, 1)
                .map(units -> shop.cartOf(Caller.buyer()).add(units, product))
                .toList();
        List<Checkout> checkouts = List.of(
                carts.get(0).checkout(1900),
                carts.get(1).checkout(2900),
                carts.get(2).checkout(900),
                carts.get(3).checkout(900),
                carts.get(0).checkout(1900));

        List<Answer> answers = Batch.send(
                "cart",
                Kind.CHECKOUTS,
                checkouts.stream().map(Checkout::request).toArray(Request[]::new));

        assertThat(answers)
                .map(Answer::outcome)
                .containsExactly("201", "INSUFFICIENT_STOCK", "201", "PROMOTION_EXHAUSTED", ALONE);
        assertThat(twice.uses()).isEqualTo(2);
        assertThat(carts).map(cart -> cart.quantities().size()).containsExactly(0, 1, 0, 1);
        List<String> placed = List.of(
                checkouts.get(0).succeeds().id(), checkouts.get(2).succeeds().id());
        assertThat(placed)
                .containsExactly(answers.get(0).text("orderId"), answers.get(2).text("orderId"));
        assertThat(each("reason", product.movements().items())).containsAll(placed);
        carts.get(3).checkout(1000).succeeds();
    }

    @Test
    void eachEditOfABatchChangesItsOwnCartOrFailsAlone() {
        Product product = shop.product(5);
        List<Cart> carts = Crowd.atOnce(5, i -> shop.cartOf(Caller.buyer()).add(1, product));

        List<Answer> answers = Batch.send(
                "cart",
                Kind.CART_EDITS,
                carts.get(0).adding(2, product).newKey(),
                carts.get(1).changing(product, "quantity", 6),
                carts.get(2).removing(product),
                carts.get(3).removing(product).header("If-Match", "1"),
                carts.get(4).changing(product, "quantity", 4),
                shop.cartOf(ann).adding(1, product).newKey());

        assertThat(answers)
                .map(Answer::outcome)
                .containsExactly("200", "INSUFFICIENT_STOCK", "200", "PRECONDITION_FAILED", "200", ALONE);
        answers.get(4).has("lines/0/quantity", 4);
        assertThat(carts)
                .map(cart -> cart.quantities().getOrDefault(product.sku(), 0))
                .containsExactly(3, 1, 0, 1, 4);
    }

    private static List<Order> winners(Sale sale, int count) {
        return Crowd.atOnce(count, i -> Caller.buyer().buys(sale).stored());
    }

    private static Request report(Payment payment) {
        return Payment.signed(payment.event("payment.succeeded"));
    }

    private static Request cancelling(Order order) {
        return order.buyer().post("/orders/" + order.id() + "/cancel");
    }

    private static long version(Sale sale) {
        return Mysql.jdbc().queryForObject("SELECT version FROM sales WHERE id = ?", Long.class, sale.id());
    }
}
