package dev.doorbuster.system.sale;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static dev.doorbuster.system.harness.Waiting.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Product.Stock;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.SaleDraft;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class SaleLifeCycleTest extends ShopTest {
    @Test
    void aRehearsalIsLeftOutOfThePublicList() {
        String campaign = Caller.unique("campaign");
        Sale real = shop.saleOf(1).with("campaign", campaign).create();
        Sale rehearsal = shop.saleOf(1)
                .with("campaign", campaign)
                .with("rehearsal", true)
                .create();

        assertThat(each("id", visitor.get("/sales?campaign=" + campaign).items()))
                .containsExactly(real.id());
        assertThat(each("id", admin.get("/admin/sales?campaign=" + campaign).items()))
                .containsExactly(rehearsal.id(), real.id());
        assertThat(rehearsal.read().flag("rehearsal")).isTrue();
    }

    @Test
    void aSaleTakesItsUnitsFromTheProductAndShowsItself() {
        Product product = shop.product(10);
        Sale sale = shop.saleOf(4, List.of(product)).create();
        assertThat(product.stock()).isEqualTo(new Stock(10, 6, 4, 0, 0));

        ann.buys(sale).stored();

        eventually(() -> {
            Answer shown = visitor.get("/sales/" + sale.id()).send().is(200);
            assertThat(shown.text("state")).isEqualTo("OPEN");
            assertThat(shown.number("items/0/price")).isEqualTo(Sale.PRICE);
            assertThat(shown.number("items/0/listPrice")).isEqualTo(Product.LIST_PRICE);
            assertThat(shown.number("items/0/percentSold")).isEqualTo(25);
            assertThat(shown.header("Cache-Control")).contains("max-age=1");
        });
    }

    @Test
    void aSaleThatOneProductCannotCoverTakesNothing() {
        Product plenty = shop.product(5);
        Product scarce = shop.product(4);

        shop.saleOf(5, List.of(plenty, scarce)).request().send().isRefused("INSUFFICIENT_STOCK");

        assertThat(plenty.stock()).isEqualTo(new Stock(5, 5, 0, 0, 0));
    }

    @Test
    void aSaleOpensByTheClock() {
        Sale later =
                shop.saleOf(1).with("startsAt", Instant.now().plusSeconds(600)).create();
        ann.enters(later).isRefused("NOT_STARTED");
        SaleDraft draft = shop.saleOf(1);
        Instant start = Instant.now().plusSeconds(1);
        Sale sale = draft.with("startsAt", start).create();
        // Makes the gateway fetch a notice, which must not outlive the start.
        assertThat(ann.enters(sale).outcome()).isIn("NOT_STARTED", "200");

        waitUntil(start);

        ann.buys(sale);
    }

    @Test
    void aSaleEndsAndSettlesByTheClock() {
        Sale sale = shop.saleOf(3).with("endsAt", Instant.now().plusSeconds(2)).create();

        sale.settles();

        sale.isShownAs("ENDED");
        ann.enters(sale).isRefused("ENDED");
        assertThat(sale.product().stock()).isEqualTo(new Stock(3, 3, 0, 0, 0));
    }

    @Test
    void aPausedSaleSellsNothingUntilItIsResumed() {
        Sale sale = shop.saleOf(2).create();
        Purchase purchase = ann.prepares(sale);

        sale.pause().is(200);
        sale.pause().is(200);
        purchase.send().isRefused("PAUSED");
        bob.enters(sale).isRefused("PAUSED");
        sale.isShownAs("PAUSED");

        sale.resume().is(200);
        eventually(purchase::wins);
    }

    @Test
    void anEndedSaleStaysEndedAndGivesBackWhatWasNotSold() {
        Sale sale = shop.saleOf(5).create();
        ann.buys(sale).pay();
        Order unpaid = bob.buys(sale).stored();

        sale.end().is(200);
        sale.end().is(200);
        sale.resume().isRefused("ENDED");
        Caller.buyer().asksFor(1, sale).isRefused("ENDED");
        sale.settles();
        assertThat(sale.product().stock()).isEqualTo(new Stock(5, 3, 0, 1, 1));

        unpaid.cancel().is(200);
        assertThat(sale.product().stock()).isEqualTo(new Stock(5, 4, 0, 0, 1));
        assertThat(sale.audit().number("returned")).isEqualTo(4);
        sale.adjustment(1).send().isRefused("ENDED");
    }

    @Test
    void claimsStillQueuedWhenASaleEndsAllBecomeOrders() {
        Sale sale = shop.saleOf(10).create();
        Sale withNoClaims = shop.saleOf(1).create();
        shop.pauseWriter();
        List<Order> orders = Crowd.atOnce(6, i -> Caller.buyer().buys(sale));

        sale.end().is(200);
        // Once a sale that ended later has settled, this one would have too if it did not wait for its claims.
        withNoClaims.end().is(200);
        withNoClaims.settles();
        shop.resumeWriter();

        orders.forEach(Order::stored);
        sale.settles();
        assertThat(sale.product().stock()).isEqualTo(new Stock(10, 4, 0, 6, 0));
    }

    @Test
    void loweringASaleNeverTakesUnitsThatQueuedClaimsHold() {
        Sale sale = shop.saleOf(10).create();
        shop.pauseWriter();
        List<Order> orders = Crowd.atOnce(6, i -> Caller.buyer().buys(sale));

        sale.adjustment(-5).send().isRefused("NOT_ENOUGH_LEFT");
        sale.adjustment(-4).send().is(200);
        ann.asksFor(1, sale).isRefused("SOLD_OUT");
        shop.resumeWriter();

        orders.forEach(Order::stored);
        eventually(() -> assertThat(sale.product().stock()).isEqualTo(new Stock(10, 4, 0, 6, 0)));
    }

    @Test
    void raisingASoldOutSaleSellsAgainAsFarAsTheProductHasStock() {
        Sale sale = shop.saleOf(1, List.of(shop.product(3))).limit(2).create();
        ann.buys(sale);
        bob.asksFor(1, sale).isRefused("SOLD_OUT");

        sale.adjustment(3).send().isRefused("INSUFFICIENT_STOCK");
        sale.adjustment(2).send().is(200);

        bob.soonBuys(2, sale).stored();
        assertThat(sale.audit().number("quantity")).isEqualTo(3);
    }

    @Test
    void salesAreListedByCampaignAndState() {
        String campaign = Caller.unique("campaign");
        Sale open = shop.saleOf(1).with("campaign", campaign).create();
        Sale soldOut = shop.saleOf(1).with("campaign", campaign).create();
        Sale scheduled = shop.saleOf(1)
                .with("campaign", campaign)
                .with("startsAt", Instant.now().plusSeconds(600))
                .create();
        ann.buys(soldOut).stored();
        Request list = visitor.get("/sales?campaign=" + campaign);

        eventually(() -> {
            assertThat(each("id", list.items())).containsExactly(scheduled.id(), soldOut.id(), open.id());
            assertThat(each("id", list.query("state=OPEN").items())).containsExactly(open.id());
            assertThat(each("id", list.query("state=SOLD_OUT").items())).containsExactly(soldOut.id());
            assertThat(each("id", list.query("state=SCHEDULED").items())).containsExactly(scheduled.id());
            assertThat(list.query("state=ENDED").items()).isEmpty();
        });
    }
}
