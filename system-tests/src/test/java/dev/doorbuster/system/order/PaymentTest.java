package dev.doorbuster.system.order;

import static dev.doorbuster.system.harness.Waiting.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.client.Product.Stock;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Mysql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class PaymentTest extends ShopTest {

    @Test
    void anOddProviderReferenceDoesNotKeepAPaymentFromBeingRecorded() {
        Sale sale = shop.saleOf(2).create();
        for (String reference : List.of("12345", '"' + "x".repeat(300) + '"')) {
            Order order = Caller.buyer().buys(sale).stored();
            Payment.signed(order.startPayment().event("payment.succeeded").with("data/providerRef", reference))
                    .send()
                    .is(200);
            order.is("PAID");
        }
    }

    @Test
    void aFailureThatArrivesAgainAfterASuccessChangesNothing() {
        Sale sale = shop.saleOf(2).create();
        Order order = ann.buys(sale).stored();
        Payment declined = order.startPayment();
        declined.fails();

        order.is("PENDING_PAYMENT").startPayment().succeeds();
        declined.fails();

        assertThat(order.is("PAID").read().time("paidAt")).isBeforeOrEqualTo(Instant.now());
        assertThat(sale.product().stock()).isEqualTo(new Stock(2, 0, 1, 0, 1));
        assertThat(declined.refunds()).isEmpty();
    }

    @Test
    void aFailedAttemptThatTheShopStartedItselfIsListedOnce() {
        Order order = ann.buys(shop.saleOf(1).create()).stored();
        Payment own = new Payment(order.id(), Caller.unique("own"), order.read().number("total"), "USD");

        own.fails();
        own.fails();

        assertThat(each(
                        "status",
                        admin.get("/admin/payments?orderId=" + order.id()).items()))
                .containsExactly("FAILED");
        order.is("PENDING_PAYMENT");
    }

    @Test
    void oneSuccessUnderManyEventIdsPaysOnce() {
        Order order = ann.buys(shop.saleOf(2).create()).stored();
        Payment payment = order.startPayment();
        Request first = Payment.signed(payment.event("payment.succeeded"));

        List<Answer> answers = Crowd.atOnce(10, i -> (i % 2 == 0 ? first : Payment.signed(first)).send());
        payment.fails();
        payment.succeeds();

        assertThat(outcomes(answers)).containsOnlyKeys("200");
        order.is("PAID");
        assertThat(payment.refunds()).isEmpty();
    }

    @Test
    void aSuccessAfterAFailureOfTheSameAttemptStillPays() {
        Order order = ann.buys(shop.saleOf(1).create()).stored();
        Payment payment = order.startPayment();

        payment.fails();
        payment.succeeds();

        order.is("PAID");
    }

    @Test
    void ofTwoPaymentsForOneOrderOneIsDueBack() {
        Order order = ann.buys(shop.saleOf(1).create()).stored();
        List<Payment> payments = List.of(order.startPayment(), order.startPayment());

        Crowd.atOnce(
                6,
                i -> Payment.signed(payments.get(i % 2).event("payment.succeeded"))
                        .send()
                        .is(200));

        order.is("PAID");
        assertThat(each("status", payments.get(0).refunds())).containsExactly("DUE");
    }

    @Test
    void aPaymentForAnExpiredOrderIsDueBackAndTheNextBuyerKeepsTheUnit() {
        Sale sale = shop.saleOf(1).create();
        Order anns = ann.buys(sale).stored();
        Payment late = anns.startPayment();
        Mysql.jdbc()
                .update("UPDATE orders SET pay_by_ms = ? WHERE id = ?", System.currentTimeMillis() - 300, anns.id());
        anns.becomes("EXPIRED");
        Order bobs = bob.soonBuys(1, sale).pay();

        late.succeeds();
        late.succeeds();

        anns.is("EXPIRED");
        bobs.is("PAID");
        isDueBack(late);
    }

    @ParameterizedTest
    @CsvSource({"1998, USD", "2000, USD", "1999, EUR"})
    void aWrongAmountOrCurrencyIsDueBackAndTheOrderStaysPayable(long amount, String currency) {
        Order order = ann.buys(shop.saleOf(1).price(1999).create()).stored();
        Payment wrong = new Payment(order.id(), order.startPayment().paymentId(), amount, currency);

        wrong.succeeds();

        order.is("PENDING_PAYMENT").pay();
        isDueBack(wrong);
    }

    @Test
    void aPaymentForAnUnknownOrderIsDueBackOnce() {
        Payment stray = new Payment(Caller.unique("order"), Caller.unique("payment"), 700, "USD");

        Crowd.atOnce(
                6, i -> Payment.signed(stray.event("payment.succeeded")).send().is(200));

        isDueBack(stray);
    }

    @Test
    void everyPaymentAroundTheDeadlineEndsPaidOrDueBack() {
        Sale sale = shop.saleOf(200).paymentWindowSeconds(2).create();
        shop.pauseWriter();
        List<Order> orders = Crowd.atOnce(200, i -> Caller.buyer().buys(sale));
        shop.resumeWriter();
        sale.soonCounts("queued", 0);
        List<JsonNode> stored = sale.orders();

        // The provider names the attempts itself: opening 200 first could take a busy machine past the deadline.
        Crowd.atOnce(200, i -> {
            JsonNode order = stored.get(i);
            Payment payment = new Payment(order.get("id").asString(), Caller.unique("payment"), Sale.PRICE, "USD");
            Request event = Payment.signed(payment.event("payment.succeeded"));
            waitUntil(Instant.parse(order.get("payBy").asString()).plusMillis(i - 100));
            return event.send().is(200);
        });

        List<String> accountedFor = new ArrayList<>(each(
                "id", admin.get("/admin/orders?status=PAID&saleId=" + sale.id()).items()));
        each("orderId", admin.get("/admin/refunds?status=DUE").items()).stream()
                .filter(sale.promised()::containsKey)
                .forEach(accountedFor::add);
        assertThat(accountedFor)
                .containsExactlyInAnyOrderElementsOf(
                        orders.stream().map(Order::id).toList());
    }

    @Test
    void aPaymentThatRacesACancellationEndsPaidOrDueBack() {
        Sale sale = shop.saleOf(20).create();
        List<Order> orders = Crowd.atOnce(20, i -> Caller.buyer().buys(sale).stored());
        List<Payment> payments = Crowd.atOnce(orders, Order::startPayment);

        List<Answer> answers = Crowd.atOnce(
                40,
                i -> i < 20
                        ? orders.get(i).cancel()
                        : Payment.signed(payments.get(i - 20).event("payment.succeeded"))
                                .send()
                                .is(200));

        for (int i = 0; i < 20; i++) {
            boolean cancelled = answers.get(i).status() == 200;
            orders.get(i).is(cancelled ? "CANCELLED" : "PAID");
            assertThat(payments.get(i).refunds()).hasSize(cancelled ? 1 : 0);
        }
    }

    @Test
    void aRefundThatFailedCanStillSucceedAndThenStaysDone() {
        Order order = ann.buys(shop.saleOf(1).create()).stored();
        Payment second = order.startPayment();
        order.pay();
        second.succeeds();
        String refundId = '"' + each("id", second.refunds()).get(0) + '"';
        Request failed = second.event("refund.failed").with("data/refundId", refundId);
        Request succeeded = second.event("refund.succeeded").with("data/refundId", refundId);

        Payment.signed(failed).send().is(200);
        assertThat(each("status", second.refunds())).containsExactly("FAILED");
        for (Request event : List.of(succeeded, succeeded, failed)) {
            Payment.signed(event).send().is(200);
            assertThat(each("status", second.refunds())).containsExactly("DONE");
        }

        order.is("PAID");
        assertThat(admin.get("/admin/refunds?status=DUE&orderId=" + order.id()).items())
                .isEmpty();
    }

    private static void isDueBack(Payment payment) {
        assertThat(payment.refunds()).singleElement().satisfies(refund -> {
            assertThat(refund.get("status").asString()).isEqualTo("DUE");
            assertThat(refund.get("paymentId").asString()).isEqualTo(payment.paymentId());
            assertThat(refund.get("amount").longValue()).isEqualTo(payment.amount());
        });
    }
}
