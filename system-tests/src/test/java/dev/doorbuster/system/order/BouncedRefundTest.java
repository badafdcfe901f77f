package dev.doorbuster.system.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Events;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.client.Product.Stock;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Refund;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class BouncedRefundTest extends ShopTest {
    private final Sale sale = shop.saleOf(2).price(1000).limit(2).create();

    @Test
    void aBouncedRefundIsNotInTheBooksAndCanBeAskedForAnew() {
        Events events = new Events();
        Purchase purchase = ann.prepares(sale).of(2);
        Order order = purchase.wins().pay();

        Refund.of(order.refunding(true)).succeeds().fails().fails().succeeds();

        assertThat(statesOf(order)).containsExactly("FAILED, bounced");
        order.is("PAID").read().has("reason", "RESTOCKED");
        purchase.send().is(202).has("status", "PAID");
        statement().has("money/refunded", 0).has("money/kept", 2000);

        Refund.of(order.refunding(true)).succeeds();

        statement().has("money/refunded", 2000).has("money/kept", 0);
        assertThat(sale.product().stock()).isEqualTo(new Stock(2, 0, 2, 0, 0));
        assertThat(events.typesOf(order.is("REFUNDED")))
                .endsWith(
                        "order.paid", "refund.due", "order.refunded", "refund.bounced", "refund.due", "order.refunded");
    }

    @Test
    void theSameLinesAreNotRestockedTwice() {
        Order order = ann.buys(2, sale).pay();
        Request one = Refund.ofUnits(1, sale.product(), order, true);

        Refund.of(one).succeeds().fails();
        Refund.of(one.newKey()).succeeds();
        assertThat(sale.product().stock()).isEqualTo(new Stock(2, 0, 1, 0, 1));

        Refund.of(one.newKey()).succeeds();
        assertThat(sale.product().stock()).isEqualTo(new Stock(2, 0, 2, 0, 0));
        order.is("REFUNDED");
    }

    @Test
    void anOlderReportNeverOverridesANewerOne() {
        Order order = ann.buys(sale).pay();
        Refund refund = Refund.of(order.refunding(false));

        refund.isReported("refund.succeeded", at(2)).isReported("refund.failed", at(1));
        assertThat(statesOf(order)).containsExactly("DONE");
        refund.isReported("refund.failed", at(4)).isReported("refund.succeeded", at(3));
        assertThat(statesOf(order.is("PAID"))).containsExactly("FAILED, bounced");
        refund.isReported("refund.succeeded", at(5));
        assertThat(statesOf(order.is("REFUNDED"))).containsExactly("DONE");
    }

    @Test
    void aTimestampOfAnotherFormCountsAsNone() {
        Order order = ann.buys(sale).pay();
        Refund refund = Refund.of(order.refunding(false));

        for (String timestamp :
                List.of("1900000000", "null", "\"soon\"", "\"\"", "{\"s\": [1]}", "\"+99999-01-01T00:00:00Z\"")) {
            refund.isReported("refund.succeeded", timestamp);
        }

        order.is("REFUNDED");
    }

    @Test
    void aRepeatedSuccessWithoutARefundsIdDoesNotCloseTheNewRefund() {
        Order order = ann.buys(sale).stored();
        Payment payment = order.startPayment();
        payment.succeeds();
        Refund.of(order.refunding(false)).isReported("refund.succeeded", at(1)).isReported("refund.failed", at(2));
        Refund.of(order.refunding(false));
        Request succeeded = payment.event("refund.succeeded");

        Payment.signed(succeeded).send().isInvalid("refundId");
        Payment.signed(succeeded.with("timestamp", at(3))).send().is(200);

        assertThat(statesOf(order)).containsExactly("DONE", "FAILED, bounced");
    }

    @Test
    void aLatePaymentsRefundThatBouncesIsStillOwedAndCanBeRetried() {
        Events events = new Events();
        Order order = ann.buys(sale).stored();
        Payment late = order.startPayment();
        order.cancel().is(200);
        late.succeeds();
        Refund refund = new Refund(each("id", late.refunds()).get(0)).succeeds();
        Request retry = admin.post("/admin/refunds/" + refund.id() + "/retry");
        retry.send().isRefused("NOT_REFUNDABLE");

        refund.fails().succeeds();
        assertThat(statesOf(order)).containsExactly("FAILED, bounced");
        statement().has("money/refunded", 0).has("money/refundsDue", 1000);

        retry.send().is(200).has("status", "DUE");
        retry.send().is(200).has("status", "DUE");
        refund.succeeds();
        statement().has("money/refunded", 1000).has("money/refundsDue", 0);
        assertThat(events.typesOf(order)).endsWith("order.cancelled", "refund.due", "refund.bounced", "refund.due");
    }

    @Test
    void repeatsOfEarlierReportsDoNotCloseARefundThatIsRetried() {
        Order order = ann.buys(sale).stored();
        Payment late = order.startPayment();
        order.cancel().is(200);
        late.succeeds();
        Refund refund = new Refund(each("id", late.refunds()).get(0));
        refund.isReported("refund.succeeded", at(1)).isReported("refund.failed", at(2));
        admin.post("/admin/refunds/" + refund.id() + "/retry").send().is(200);

        refund.isReported("refund.succeeded", at(1)).isReported("refund.failed", at(2));
        assertThat(statesOf(order)).containsExactly("DUE");

        refund.isReported("refund.succeeded", at(3));
        assertThat(statesOf(order)).containsExactly("DONE");
    }

    @Test
    void onlyTheRefundOfAPaymentThatPaidNothingCanBeRetried() {
        Refund requested = Refund.of(ann.buys(sale).pay().refunding(false)).fails();

        admin.post("/admin/refunds/" + requested.id() + "/retry").send().isRefused("NOT_REFUNDABLE");
        admin.post("/admin/refunds/unknown/retry").send().isNotFound();
    }

    private static String at(int second) {
        return "\"2030-06-18T08:00:0" + second + ".5+08:00\"";
    }

    private Answer statement() {
        return admin.get("/admin/sales/" + sale.id() + "/statement").send().has("balanced", true);
    }

    /** Newest first. */
    private List<String> statesOf(Order order) {
        return admin.get("/admin/refunds?orderId=" + order.id()).items().stream()
                .map(refund -> refund.get("status").asString() + (refund.has("bounced") ? ", bounced" : ""))
                .toList();
    }
}
