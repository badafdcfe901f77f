package dev.doorbuster.system.fault;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static dev.doorbuster.system.harness.Waiting.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.ExtraInstance;
import dev.doorbuster.system.harness.Probes;
import dev.doorbuster.system.harness.Redis;
import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class FaultTest extends ShopTest {

    @Test
    void theGateIsRebuiltFromTheLedgerAfterRedisLosesEverything() {
        // More orders than one page of a rebuild holds.
        Sale sale = shop.saleOf(1203).create();
        Crowd.atOnce(1200, i -> Caller.buyer().buys(sale));
        Purchase anns = ann.prepares(sale);
        Order paid = anns.wins().pay();
        bob.buys(sale).stored().cancel().is(200);
        sale.adjustment(-1).send().is(200);
        sale.soonCounts("queued", 0);

        Redis.run(redis -> {
            redis.flushall();
            redis.scriptFlush();
        });

        assertThat(anns.wins().is("PAID").id()).isEqualTo(paid.id());
        anns.newKey().send().isRefused("LIMIT_REACHED");
        bob.buys(sale).stored();
        Caller.buyer().asksFor(1, sale).isRefused("SOLD_OUT");
    }

    @Test
    void whileMysqlIsDeadClaimsQueueUpToTheBacklogLimitAndNoPaymentWindowRuns() throws IOException {
        Sale sale = shop.saleOf(5).create();
        try (ExtraInstance small =
                ExtraInstance.of("seckill", settings -> settings.put("DOORBUSTER_MAX_BACKLOG", "2"))) {
            Purchase third = Caller.buyer().prepares(sale).at(small.awaitReady());
            List<Order> queued;
            Order unpaid =
                    ann.buys(shop.saleOf(1).paymentWindowSeconds(8).create()).stored();
            Instant deadline = unpaid.read().time("payBy");
            String page = visitor.get("/sales/" + sale.id()).send().is(200).body();
            try {
                TestStack.killOne("mysql");

                queued = List.of(ann.buys(sale).is("QUEUED"), bob.buys(sale).is("QUEUED"));
                third.request().sendOnce().isRefused(503, "OVERLOADED");
                ann.get("/orders").sendOnce().isRefused(503, "UNAVAILABLE");
                assertThat(visitor.get("/sales/" + sale.id()).sendOnce().is(200).body())
                        .isEqualTo(page);
                Probes.areAllUp();
                waitUntil(deadline);
            } finally {
                TestStack.restartWhatHasDied();
            }

            eventually(() -> assertThat(unpaid.read().time("payBy")).isAfter(deadline.plusSeconds(5)));
            unpaid.becomes("EXPIRED");
            assertThat(unpaid.read().time("updatedAt"))
                    .isAfterOrEqualTo(unpaid.read().time("payBy"));
            queued.forEach(Order::stored);
            third.wins();
        }
    }

    @Test
    void whileOneSeckillInstanceIsCutOffFromRedisTheOtherTakesEveryPurchase() throws IOException {
        Sale sale = shop.saleOf(40).create();
        URI redis = URI.create(TestStack.settings().get("DOORBUSTER_REDIS_URL"));
        // Nothing listens there.
        String outOfReach = redis.toString().replace(":" + redis.getPort(), ":" + ExtraInstance.freePort());
        try (ExtraInstance cutOff =
                ExtraInstance.of("seckill", settings -> settings.put("DOORBUSTER_REDIS_URL", outOfReach))) {
            URI sick = cutOff.awaitReady();
            ann.prepares(sale).request().at(sick).sendOnce().isRefused(503, "UNAVAILABLE");
            try (ExtraInstance gateway = ExtraInstance.gateway(settings ->
                    settings.put("DOORBUSTER_SECKILL_URLS", sick + "," + TestStack.instance("seckill", 0)))) {
                URI edge = gateway.awaitReady();
                for (int i = 0; i < 40; i++) {
                    Purchase purchase = Caller.buyer().prepares(sale).at(edge);
                    purchase.request().sendOnce().is(202);
                    purchase.wins();
                }
            }
        }
    }
}
