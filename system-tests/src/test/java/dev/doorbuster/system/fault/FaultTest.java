package dev.doorbuster.system.fault;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Redis;
import dev.doorbuster.system.harness.TestStack;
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
                    Stream.of("seckill", "order", "inventory").forEach(FaultTest::killOne);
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

    private static void killOne(String service) {
        ProcessHandle.of(TestStack.processes(service).get(0).pid())
                .orElseThrow()
                .destroyForcibly();
        eventually(
                () -> assertThat(TestStack.processes(service).get(0).running()).isFalse());
    }
}
