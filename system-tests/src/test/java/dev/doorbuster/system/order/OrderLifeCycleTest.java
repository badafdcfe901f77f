package dev.doorbuster.system.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Product.Stock;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.TestStack;
import java.net.URI;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class OrderLifeCycleTest extends ShopTest {
    @Test
    void aPollingWinnerSeesQueuedThenPendingPaymentAndNothingElse() {
        Sale sale = shop.saleOf(1).create();
        shop.pauseWriter();
        assertThat(admin.get("/admin/writer").send().flag("paused")).isTrue();
        Order order = ann.buys(sale).is("QUEUED");
        bob.asksFor(1, sale).isRefused("SOLD_OUT");
        List<String> seen = new ArrayList<>(List.of(order.read().text("status")));

        CompletableFuture<Void> resumed = CompletableFuture.runAsync(shop::resumeWriter);
        // Straight at the instances and without a pause, so that no gap between Redis and MySQL goes unseen.
        List<URI> instances = List.of(TestStack.instance("order", 0), TestStack.instance("order", 1));
        Instant giveUp = Instant.now().plusSeconds(30);
        while (Collections.frequency(seen, "PENDING_PAYMENT") < 20
                && Instant.now().isBefore(giveUp)) {
            seen.add(new Order(order.id(), ann.at(instances.get(seen.size() % 2)))
                    .read()
                    .text("status"));
        }
        resumed.join();

        assertThat(seen).startsWith("QUEUED").endsWith("PENDING_PAYMENT").containsOnly("QUEUED", "PENDING_PAYMENT");
        assertThat(seen.lastIndexOf("QUEUED")).isLessThan(seen.indexOf("PENDING_PAYMENT"));
    }

    @Test
    void aQueuedOrderCanBeNeitherPaidNorCancelledNorAddressed() {
        Sale sale = shop.saleOf(1).create();
        shop.pauseWriter();
        Order order = ann.buys(sale);

        order.paying().send().isRefused("NOT_PAYABLE");
        order.cancel().isRefused("NOT_READY");
        order.addressing().send().isRefused("NOT_READY");

        assertThat(order.read().number("total")).isEqualTo(Sale.PRICE);
        assertThat(sale.audit().number("queued")).isEqualTo(1);
    }

    @Test
    void anotherBuyersOrderDoesNotExistBeforeOrAfterItIsStored() {
        Sale sale = shop.saleOf(1).create();
        shop.pauseWriter();
        Order order = ann.buys(sale);

        bobCannotFind(order.is("QUEUED"));
        shop.resumeWriter();
        Answer before = order.stored().read();
        bobCannotFind(order);

        assertThat(order.read().json()).isEqualTo(before.json());
    }

    private void bobCannotFind(Order anns) {
        Order asBob = new Order(anns.id(), bob);
        bob.get("/orders/" + anns.id()).send().isNotFound();
        asBob.cancel().isNotFound();
        asBob.paying().send().isNotFound();
        asBob.addressing().send().isNotFound();
        assertThat(bob.get("/orders").items()).isEmpty();
    }

    @Test
    void cancellingFreesTheUnitAndTheBuyersLimitOnce() {
        Sale sale = shop.saleOf(1).create();
        Purchase purchase = ann.prepares(sale);
        Order order = purchase.wins().stored();

        assertThat(outcomes(Crowd.atOnce(5, i -> order.cancel()))).containsOnlyKeys("200");

        order.is("CANCELLED").paying().send().isRefused("NOT_PAYABLE");
        assertThat(purchase.wins().id()).as("a late retry buys nothing new").isEqualTo(order.id());
        ann.soonBuys(1, sale).stored();
        bob.asksFor(1, sale).isRefused("SOLD_OUT");
    }

    @Test
    void anAdminCancelsAnUnpaidOrderButNobodyAPaidOne() {
        Sale sale = shop.saleOf(2).create();
        Order paid = ann.buys(sale).pay();
        Order unpaid = bob.buys(sale).stored();

        admin.post("/admin/orders/" + unpaid.id() + "/cancel").send().is(200);
        admin.post("/admin/orders/" + paid.id() + "/cancel").send().isRefused("ALREADY_PAID");
        paid.cancel().isRefused("ALREADY_PAID");

        unpaid.is("CANCELLED");
        assertThat(admin.get("/admin/orders/" + paid.id()).send().json())
                .isEqualTo(paid.is("PAID").read().json());
    }

    @Test
    void theUnitsOfAnExpiredOrderSellAgainThroughAnotherInstance() {
        Sale sale = shop.saleOf(3).limit(3).paymentWindowSeconds(1).create();
        Caller bobElsewhere = bob.at(TestStack.instance("seckill", 1));
        shop.pauseWriter();
        Order order =
                ann.at(TestStack.instance("seckill", 0)).prepares(sale).of(3).wins();
        bobElsewhere.asksFor(3, sale).isRefused("SOLD_OUT");
        shop.resumeWriter();

        Answer expired = order.becomes("EXPIRED").read();

        bobElsewhere.soonBuys(3, sale);
        assertThat(expired.time("updatedAt")).isAfterOrEqualTo(expired.time("payBy"));
        assertThat(order.cancel().is(200).text("status")).isEqualTo("EXPIRED");
    }

    @Test
    void thePaymentWindowStartsWhenTheOrderIsStored() {
        Sale sale = shop.saleOf(1).paymentWindowSeconds(60).create();
        shop.pauseWriter();
        Order order = ann.buys(sale);
        Instant stillQueued = Instant.now().truncatedTo(ChronoUnit.MILLIS);

        shop.resumeWriter();

        assertThat(order.stored().read().time("payBy"))
                .isBetween(stillQueued.plusSeconds(60), Instant.now().plusSeconds(60));
    }

    @Test
    void aFreeOrderIsPaidAtOnce() {
        Sale sale = shop.saleOf(1).price(0).create();

        ann.buys(sale).becomes("PAID").paying().send().isRefused("NOT_PAYABLE");

        assertThat(sale.product().stock()).isEqualTo(new Stock(1, 0, 0, 0, 1));
    }
}
