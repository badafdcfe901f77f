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
import org.junit.jupiter.api.Test;

class RefundByLineTest extends ShopTest {
    private final Product mug = shop.product(3, 100);
    private final Product cap = shop.product(3, 200);

    @Test
    void onlyTheRefundedUnitOfASaleIsOnSaleAgain() {
        Sale sale = shop.saleOf(3).price(1000).limit(3).with("shippingFee", 300).create();
        Purchase purchase = ann.prepares(sale).of(3);
        Order order = purchase.wins().pay();

        Refund one = Refund.of(Refund.ofUnits(1, sale.product(), order, true));
        assertThat(sale.product().stock().sold()).isEqualTo(3);
        one.succeeds().succeeds();

        assertThat(order.is("PAID").read().json().has("reason")).isFalse();
        assertThat(sale.product().stock()).isEqualTo(new Stock(3, 0, 1, 0, 2));
        purchase.send().is(202).has("status", "PAID").has("orderId", order.id());
        admin.post("/admin/sales/" + sale.id() + "/rebuild")
                .send()
                .has("remaining", 1)
                .has("balanced", true);
        purchase.newKey().of(2).send().isRefused("LIMIT_REACHED");
        ann.soonBuys(1, sale).stored();
        admin.get("/admin/sales/" + sale.id() + "/statement")
                .send()
                .has("balanced", true)
                .has("units/sold", 2)
                .has("money/refunded", 1000);

        Refund.of(order.refunding(true)).succeeds();
        order.is("REFUNDED").read().has("reason", "RESTOCKED");
        bob.soonBuys(2, sale).stored();
        Caller.buyer().asksFor(1, sale).isRefused("SOLD_OUT");
    }

    @Test
    void theSharesOfADiscountedLineAddUpToWhatWasPaidForIt() {
        shop.amountOff(200, mug).create();
        Order order = shop.cartOf(ann)
                .add(3, mug)
                .add(1, cap)
                .soonShows("total", 300)
                .checkout(300)
                .succeeds()
                .pay();

        for (int share : List.of(33, 33, 34)) {
            Answer refund = Refund.ofUnits(1, mug, order, true)
                    .send()
                    .is(201)
                    .has("amount", share)
                    .has("lines/0/quantity", 1);
            new Refund(refund.text("id")).succeeds();
        }

        assertThat(List.of(mug.stock(), cap.stock()))
                .containsExactly(new Stock(3, 3, 0, 0, 0), new Stock(3, 2, 0, 0, 1));
        assertThat(order.is("PAID").read().json().has("reason")).isFalse();
        Refund.of(Refund.ofUnits(1, cap, order, true)).succeeds();
        order.is("REFUNDED").read().has("reason", "RESTOCKED");
        assertThat(admin.get("/admin/refunds?orderId=" + order.id())
                        .header("Accept", "text/csv")
                        .sendUnchecked()
                        .body())
                .contains("rehearsal,lines,bounced,updatedAt", ",1 x " + cap.sku() + ",false,");
    }

    @Test
    void aUnitThatWasRefundedWithoutRestockStaysSoldWhenTheRestGoesBack() {
        Order order = shop.cartOf(ann).add(3, mug).checkout(300).succeeds().pay();

        Refund.of(Refund.ofUnits(1, mug, order, false)).succeeds();
        Refund.of(order.refunding(true)).succeeds();

        order.is("REFUNDED").read().has("lines/0/restocked", 2);
        assertThat(mug.stock()).isEqualTo(new Stock(3, 2, 0, 0, 1));
    }

    @Test
    void aRefusalNamesTheFieldOrWhatIsLeftAndChangesNothing() {
        Order order = shop.cartOf(ann).add(2, mug).checkout(200).succeeds().pay();
        Request one = Refund.ofUnits(1, mug, order, true);
        String line = "{\"sku\": \"" + mug.sku() + "\", \"quantity\": 1}";

        for (String lines : List.of("null", "[]", "[null]", "{}", "7")) {
            one.with("lines", lines).send().isInvalid("lines");
        }
        one.with("lines", "[" + line + "," + line + "]").send().isInvalid("lines[1].sku");
        Refund.ofUnits(1, cap, order, true).with("amount", "1").send().isInvalid("lines[0].sku");
        one.withoutField("lines/0/sku").send().isInvalid("lines[0].sku");
        one.with("lines/0/colour", "1").send().isInvalid("lines[0].colour");
        for (String quantity : List.of("0", "1.5", "null", "2147483647")) {
            one.with("lines/0/quantity", quantity).send().isInvalid("lines[0].quantity");
        }
        assertThat(admin.get("/admin/refunds?orderId=" + order.id()).items()).isEmpty();

        one.with("amount", "150").send().is(201).has("amount", 150);
        Refund.ofUnits(2, mug, order, true)
                .send()
                .isRefused("REFUND_TOO_LARGE")
                .has("sku", mug.sku())
                .has("available", 1);
        Answer tooMuch = one.newKey().send().isRefused("REFUND_TOO_LARGE").has("available", 50);
        assertThat(tooMuch.json().has("sku")).isFalse();
    }

    @Test
    void adminsWhoRefundAtOnceNeverExceedALinesUnits() {
        Order order = shop.cartOf(ann)
                .add(2, mug)
                .add(3, cap)
                .checkout(800)
                .succeeds()
                .pay();

        List<Answer> answers =
                Crowd.atOnce(6, i -> Refund.ofUnits(1, mug, order, true).send());

        assertThat(outcomes(answers)).isEqualTo(Map.of("201", 2L, "REFUND_TOO_LARGE", 4L));
    }

    @Test
    void aFreeOrderIsUndoneAtOnceAndNoProviderHearsOfIt() {
        Events events = new Events();
        Sale sale = shop.saleOf(3).price(0).limit(3).create();
        Order order = ann.buys(3, sale).becomes("PAID");
        order.refunding(false).send().isRefused("NOT_REFUNDABLE");

        Refund.ofUnits(1, sale.product(), order, true).send().is(201).has("status", "DONE");
        order.is("PAID");
        bob.soonBuys(1, sale).becomes("PAID");
        Request undo = order.refunding(true);
        String id = undo.send()
                .is(201)
                .has("amount", 0)
                .has("status", "DONE")
                .has("paymentId", "")
                .text("id");

        undo.send().is(201).has("id", id);
        undo.newKey().send().isRefused("NOT_REFUNDABLE");
        Payment.signed(new Refund(id).event("refund.failed")).send().isNotFound();
        order.is("REFUNDED").read().has("reason", "RESTOCKED");
        assertThat(sale.product().stock()).isEqualTo(new Stock(3, 0, 2, 0, 1));
        assertThat(events.typesOf(order)).containsExactly("order.created", "order.paid", "order.refunded");
        admin.get("/admin/sales/" + sale.id() + "/statement")
                .send()
                .has("balanced", true)
                .has("units/sold", 1);
    }

    @Test
    void aGiftInAPaidOrderGoesBackBeforeOrAfterTheMoney() {
        Product gift = shop.product(2, 0);
        Order order = shop.cartOf(ann)
                .add(1, mug)
                .add(2, gift)
                .checkout(100)
                .succeeds()
                .pay();
        Refund.ofUnits(1, gift, order, false).send().isRefused("NOT_REFUNDABLE");

        Refund.ofUnits(1, gift, order, true).send().is(201).has("status", "DONE");
        Refund.of(Refund.ofUnits(1, mug, order.is("PAID"), true)).succeeds();
        Refund.ofUnits(1, gift, order.is("REFUNDED"), true).send().is(201).has("status", "DONE");

        order.is("REFUNDED").read().has("reason", "RESTOCKED");
        assertThat(gift.stock()).isEqualTo(new Stock(2, 2, 0, 0, 0));
    }
}
