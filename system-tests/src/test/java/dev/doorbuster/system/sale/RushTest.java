package dev.doorbuster.system.sale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.ExtraInstance;
import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class RushTest extends ShopTest {
    @Test
    void fiveUnitsGoToExactlyFiveOfTwoHundredBuyersThroughTheGateway() {
        Sale sale = shop.saleOf(5).create();

        List<Answer> answers = Crowd.atOnce(200, i -> Caller.buyer().asksFor(1, sale));

        assertThat(outcomes(answers)).isEqualTo(Map.of("202", 5L, "SOLD_OUT", 195L));
        sale.soonCounts("held", 5);
        sale.isShownAs("SOLD_OUT");
    }

    @Test
    void unpaidUnitsAreNotSoldAgainButWhatIsLeftIs() {
        Sale sale = shop.saleOf(3).limit(2).create();
        ann.buys(2, sale).stored();

        bob.asksFor(2, sale).isRefused("NOT_ENOUGH_LEFT");
        Caller.buyer().buys(1, sale).stored();
    }

    @Test
    void oneBuyerWithManyKeysGetsOneUnitAndLeavesTheRestToOthers() {
        Sale sale = shop.saleOf(100).create();
        shop.pauseWriter();
        // Past the gateway, whose limit per user would thin the race out.
        List<URI> instances = List.of(TestStack.instance("seckill", 0), TestStack.instance("seckill", 1));
        Purchase greedy = ann.prepares(sale);

        List<Answer> anns =
                Crowd.atOnce(150, i -> greedy.at(instances.get(i % 2)).newKey().send());
        List<Answer> others = Crowd.atOnce(99, i -> Caller.buyer().asksFor(1, sale));

        assertThat(outcomes(anns)).isEqualTo(Map.of("202", 1L, "LIMIT_REACHED", 149L));
        assertThat(outcomes(others)).isEqualTo(Map.of("202", 99L));
        shop.resumeWriter();
        sale.soonCounts("held", 100);
    }

    @Test
    void theLimitSpansAllSizesOfASale() {
        List<Product> sizes = Crowd.atOnce(24, i -> shop.product(2));
        Sale sale = shop.saleOf(2, sizes).create();
        Purchase purchase = ann.prepares(sale);

        List<Answer> answers =
                Crowd.atOnce(sizes, size -> purchase.of(size).newKey().send());

        assertThat(outcomes(answers)).isEqualTo(Map.of("202", 1L, "LIMIT_REACHED", 23L));
        sale.soonCounts("held", 1);
    }

    @Test
    void oneSizeSellsOutWhileTheOtherStaysOnSale() {
        Product small = shop.product(1);
        Product large = shop.product(1);
        Sale sale = shop.saleOf(1, List.of(small, large)).create();
        ann.prepares(sale).of(small).wins();
        Purchase bobs = bob.prepares(sale);

        bobs.send().isInvalid("sku");
        bobs.of(small).send().isRefused("SOLD_OUT");
        assertThat(bobs.of(large).wins().stored().read().text("lines/0/sku")).isEqualTo(large.sku());
    }

    @Test
    void theLimitCountsUnitsOverSeveralOrders() {
        Sale sale = shop.saleOf(10).limit(3).create();

        ann.buys(2, sale).pay();
        ann.asksFor(2, sale).isRefused("LIMIT_REACHED");
        ann.buys(1, sale);
        ann.asksFor(1, sale).isRefused("LIMIT_REACHED");
    }

    @Test
    void theWinnerOfTheLastUnitWhoRetriesGetsTheSameOrder() {
        Sale sale = shop.saleOf(1).create();
        Purchase purchase = ann.prepares(sale);
        Order order = purchase.wins();
        sale.isShownAs("SOLD_OUT");
        bob.asksFor(1, sale).isRefused("SOLD_OUT");

        assertThat(purchase.wins().id()).isEqualTo(order.id());

        sale.end().is(200);
        sale.settles();
        bob.asksFor(1, sale).isRefused("ENDED");
        assertThat(purchase.wins().id()).isEqualTo(order.id());
        String key = purchase.request().headers().get("Idempotency-Key");
        assertThat(ann.prepares(sale).key(key).wins().id()).isEqualTo(order.id());
    }

    @Test
    @Tag("slow")
    void threeIdenticalInstancesGiveThirtyThousandPurchasesDistinctIds() throws IOException {
        int buyers = 3000;
        int purchasesEach = 10;
        try (ExtraInstance third = ExtraInstance.of("seckill", settings -> {})) {
            List<URI> instances =
                    List.of(TestStack.instance("seckill", 0), TestStack.instance("seckill", 1), third.awaitReady());
            Sale sale = shop.saleOf(buyers * purchasesEach).limit(purchasesEach).create();

            Crowd.atOnce(buyers, i -> {
                Purchase purchase = Caller.buyer().at(instances.get(i % 3)).prepares(sale);
                // All buyers use the same keys, so only the buyer tells their orders apart.
                for (int n = 0; n < purchasesEach; n++) {
                    purchase.key("key-" + n)
                            .at(instances.get((i + n) % 3))
                            .sendUnchecked()
                            .is(202);
                }
                return purchase;
            });

            assertThat(sale.promised().size()).isEqualTo(30_000);
            sale.soonCounts("held", 30_000);
        }
    }
}
