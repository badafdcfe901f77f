package dev.doorbuster.system.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.ExtraInstance;
import dev.doorbuster.system.harness.Redis;
import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class FaultTest extends ShopTest {
    @Test
    void theGatewayKeepsServingWhenOneInstanceOfEachServiceIsKilledMidSale() {
        Sale sale = shop.saleOf(300).create();
        try {
            List<Answer> answers = Crowd.atOnce(600, i -> {
                if (i == 250) {
                    Stream.of("seckill", "order", "inventory").forEach(TestStack::killOne);
                }
                return Caller.buyer().asksFor(1, sale);
            });

            assertThat(outcomes(answers)).isEqualTo(Map.of("202", 300L, "SOLD_OUT", 300L));
            sale.soonCounts("held", 300);
            ann.buys(shop.saleOf(1).create()).pay();
            shop.booksBalance();
        } finally {
            TestStack.restartWhatHasDied();
        }
    }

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
    void whileRedisIsDeadOrdersCanBePaidAndItComesBackWithEveryQueuedClaim() {
        Sale sale = shop.saleOf(3).create();
        Order stored = ann.buys(sale).stored();
        shop.pauseWriter();
        Order queued = bob.buys(sale);
        Purchase third = Caller.buyer().prepares(sale);
        try {
            TestStack.killOne("redis");

            third.request().sendOnce().isRefused(503, "UNAVAILABLE");
            bob.get("/orders/" + queued.id()).sendOnce().isRefused(503, "UNAVAILABLE");
            stored.pay();
            visitor.get("/sales/" + sale.id()).sendOnce().is(200);
        } finally {
            TestStack.restartWhatHasDied();
        }

        shop.resumeWriter();
        queued.stored();
        third.wins();
        Caller.buyer().asksFor(1, sale).isRefused("SOLD_OUT");
    }

    @Test
    void whileMysqlIsDeadClaimsQueueUpToTheBacklogLimitAndAreStoredAfterwards() throws IOException {
        Sale sale = shop.saleOf(5).create();
        try (ExtraInstance small =
                ExtraInstance.of("seckill", settings -> settings.put("DOORBUSTER_MAX_BACKLOG", "2"))) {
            Purchase third = Caller.buyer().prepares(sale).at(small.awaitReady());
            List<Order> queued;
            try {
                TestStack.killOne("mysql");

                queued = List.of(ann.buys(sale).is("QUEUED"), bob.buys(sale).is("QUEUED"));
                third.request().sendOnce().isRefused(503, "OVERLOADED");
                ann.get("/orders").sendOnce().isRefused(503, "UNAVAILABLE");
            } finally {
                TestStack.restartWhatHasDied();
            }

            queued.forEach(Order::stored);
            third.wins();
        }
    }
}
