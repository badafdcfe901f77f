package dev.doorbuster.system.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Events;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Product.Stock;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Refund;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RefundTest extends ShopTest {
    private final Sale sale =
            shop.saleOf(2).price(1000).limit(2).with("shippingFee", 300).create();

    @Test
    void partsAddUpToTheWholeAndOnlyThenIsTheOrderRefunded() {
        Events events = new Events();
        Order order = ann.buys(2, sale).pay();

        Refund part = Refund.of(order.refunding(false).with("amount", "500"));
        order.refunding(false).with("amount", "1801").send().isRefused("REFUND_TOO_LARGE");
        String rest = order.refunding(false).send().is(201).has("amount", 1800).text("id");
        order.refunding(false).send().isRefused("REFUND_TOO_LARGE");
        part.succeeds().succeeds();
        order.is("PAID");
        new Refund(rest).succeeds().succeeds();

        order.is("REFUNDED").refunding(false).send().isRefused("NOT_REFUNDABLE");
        assertThat(events.typesOf(order))
                .containsExactly("order.created", "order.paid", "refund.due", "refund.due", "order.refunded");
        assertThat(sale.product().stock()).isEqualTo(new Stock(2, 0, 0, 0, 2));
        ann.asksFor(1, sale).isRefused("LIMIT_REACHED");
        bob.asksFor(1, sale).isRefused("SOLD_OUT");
    }

    @Test
    void restockedUnitsAreOnSaleAgainOnceTheMoneyHasGoneBack() {
        Purchase purchase = ann.prepares(sale).of(2);
        Order order = purchase.wins().pay();
        Refund refund = Refund.of(order.refunding(true));
        assertThat(sale.product().stock().sold()).isEqualTo(2);

        refund.succeeds().succeeds();

        order.read().has("status", "REFUNDED").has("reason", "RESTOCKED");
        purchase.send().is(202).has("status", "REFUNDED");
        ann.soonBuys(2, sale).stored();
        admin.post("/admin/sales/" + sale.id() + "/rebuild")
                .send()
                .is(200)
                .has("remaining", 0)
                .has("balanced", true);
    }

    @Test
    void aReturnThatKeepsTheShippingFeeRestocksOnce() {
        Order order = ann.buys(2, sale).pay();
        sale.end();
        sale.settles();

        Refund.of(order.refunding(true).with("amount", "2000")).succeeds();
        assertThat(sale.product().stock()).isEqualTo(new Stock(2, 2, 0, 0, 0));
        Refund.of(order.is("PAID").refunding(true)).succeeds();

        order.is("REFUNDED");
        assertThat(sale.product().stock()).isEqualTo(new Stock(2, 2, 0, 0, 0));
    }

    @Test
    void everyLineOfACartsOrderIsRestocked() {
        Product mug = shop.product(3, 100);
        Product cap = shop.product(3, 200);
        Order order = shop.cartOf(ann)
                .add(2, mug)
                .add(1, cap)
                .checkout(400)
                .succeeds()
                .pay();

        Refund.of(order.refunding(true)).succeeds();

        order.is("REFUNDED");
        assertThat(List.of(mug.stock(), cap.stock())).containsOnly(new Stock(3, 3, 0, 0, 0));
    }

    @Test
    void adminsWhoRefundAtOnceNeverExceedWhatWasPaid() {
        Order order = ann.buys(sale).pay();
        Request repeated = order.refunding(false).with("amount", "100");
        assertThat(Set.copyOf(Crowd.atOnce(6, i -> repeated.send().is(201).text("id"))))
                .hasSize(1);
        repeated.with("amount", "101").send().isRefused(422, "IDEMPOTENCY_MISMATCH");

        List<Answer> answers = Crowd.atOnce(
                12, i -> order.refunding(false).with("amount", "400").send());

        assertThat(outcomes(answers)).isEqualTo(Map.of("201", 3L, "REFUND_TOO_LARGE", 9L));
    }

    @Test
    void aFailedRefundCanBeAskedForAnewAndItsLateSuccessWithdrawsTheNewOne() {
        Order order = ann.buys(sale).pay();
        Refund first = Refund.of(order.refunding(false)).fails();
        Refund.of(order.refunding(false));

        first.succeeds();

        order.is("REFUNDED");
        assertThat(each(
                        "status",
                        admin.get("/admin/refunds?orderId=" + order.id()).items()))
                .containsExactly("FAILED", "DONE");
    }

    @Test
    void theRefundIsOfThePaymentThatPaidAndAnEventMustSayWhichRefundItMeans() {
        Order order = ann.buys(sale).stored();
        order.refunding(false).send().isRefused("NOT_REFUNDABLE");
        Payment wrong = new Payment(order.id(), Caller.unique("pay"), 1, "USD");
        Payment right = order.startPayment();
        wrong.succeeds();
        right.succeeds();

        for (int i = 0; i < 2; i++) {
            order.refunding(false).with("amount", "650").send().is(201).has("paymentId", right.paymentId());
        }

        Payment.signed(right.event("refund.succeeded").with("data/amount", "650"))
                .send()
                .isInvalid("refundId");
        Payment.signed(wrong.event("refund.succeeded")).send().is(200);
        order.is("PAID");
    }

    @Test
    void eventsWithoutARefundsIdServeAFailureAndItsRetry() {
        Order order = ann.buys(sale).stored();
        Payment payment = order.startPayment();
        payment.succeeds();
        Refund.of(order.refunding(false));
        Payment.signed(payment.event("refund.succeeded").with("data/amount", "100"))
                .send()
                .isInvalid("amount");
        Payment.signed(payment.event("refund.failed")).send().is(200);
        Refund.of(order.refunding(false));

        for (int i = 0; i < 2; i++) {
            Payment.signed(payment.event("refund.succeeded")).send().is(200);
        }

        order.is("REFUNDED");
        assertThat(each("status", payment.refunds())).containsExactly("DONE", "FAILED");
    }
}
