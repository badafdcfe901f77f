package dev.doorbuster.system.sale;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.common.gate.GateScripts;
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
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.io.ClassPathResource;

/** The race for the last units, with the gate's guard and without it. */
class OversellTest extends ShopTest {
    private static final Pattern STOCK_CHECK =
            Pattern.compile("if left\\[sku] [^\\n]* then return '(SOLD_OUT|NOT_ENOUGH_LEFT)' end");

    @Test
    void fiveUnitsGoToExactlyFiveOfTwoHundredBuyersOnTwoInstances() {
        Sale sale = shop.saleOf(5).create();

        exactlyFiveWon(race(sale, List.of(TestStack.instance("seckill", 0), TestStack.instance("seckill", 1))));

        sale.soonCounts("held", 5);
    }

    @Test
    void withoutTheScriptsStockCheckThatRaceFailsAndOnlyTheLedgerHolds(@TempDir Path folder) throws IOException {
        String script = new ClassPathResource("gate/claim.lua").getContentAsString(UTF_8);
        assertThat(script).containsPattern(STOCK_CHECK);
        Path broken = Files.writeString(
                folder.resolve("claim.lua"), STOCK_CHECK.matcher(script).replaceAll(""));
        Sale sale = shop.saleOf(5).create();

        try (ExtraInstance unguarded =
                ExtraInstance.of("seckill", settings -> {}).withResource("gate/claim.lua", broken)) {
            List<Answer> answers = race(sale, List.of(unguarded.awaitReady()));

            assertThatThrownBy(() -> exactlyFiveWon(answers)).isInstanceOf(AssertionError.class);
            assertThat(outcomes(answers)).isEqualTo(Map.of("202", 200L));
        }
        ledgerHolds(sale, 5, 195, "SOLD_OUT");
    }

    @Test
    void theLedgerRejectsUnitsThatOnlyTheGateBelievesIn() {
        Sale sale = shop.saleOf(5).create();
        shop.pauseWriter();
        String gate = GateScripts.gateKey(sale.id());
        String sku = sale.product().sku();
        List<Order> orders = new ArrayList<>(List.of(ann.buys(sale)));
        // The running audit would mend 15 extra units within a second. Counting as many fewer as queued hides them.
        Redis.run(redis -> redis.hset(gate, Map.of("stocked:" + sku, "20", "queued:" + sku, "-14")));

        orders.addAll(Crowd.atOnce(19, i -> Caller.buyer().buys(sale)));
        Redis.run(redis -> redis.hincrby(gate, "queued:" + sku, 15));
        assertThat(sale.audit().flag("balanced"))
                .as("the audit of a gate that is wrong")
                .isFalse();
        shop.resumeWriter();

        ledgerHolds(sale, 5, 15, "SOLD_OUT");
        assertThat(outcomes(Crowd.atOnce(orders, order -> order.paying().send())))
                .isEqualTo(Map.of("201", 5L, "NOT_PAYABLE", 15L));
    }

    @Test
    void theLedgerRejectsABuyerWhomTheGateLetsPastTheLimit() {
        Sale sale = shop.saleOf(5).create();
        shop.pauseWriter();
        Redis.run(redis -> redis.hset(GateScripts.gateKey(sale.id()), "limit", "3"));

        Crowd.atOnce(3, i -> ann.buys(sale));
        shop.resumeWriter();

        ledgerHolds(sale, 1, 2, "LIMIT_REACHED");
        sale.soonCounts("remaining", 4);
    }

    @Test
    void anUnreadableClaimIsRejectedAndHoldsUpNoOther() {
        Sale sale = shop.saleOf(5).create();
        shop.pauseWriter();
        ann.buys(sale);
        String id = sale.id() + "-" + "0".repeat(32);
        String prefix = "doorbuster:{" + sale.id() + "}:";
        Redis.run(redis -> {
            redis.hset(prefix + "claims", id, "not a claim");
            redis.zadd(prefix + "pending", 0, id);
        });
        sale.promised().put(id, "");

        shop.resumeWriter();

        ledgerHolds(sale, 1, 1, "UNREADABLE");
    }

    private static List<Answer> race(Sale sale, List<URI> instances) {
        List<Purchase> purchases = Crowd.atOnce(
                200, i -> Caller.buyer().at(instances.get(i % instances.size())).prepares(sale));
        return Crowd.atOnce(purchases, Purchase::send);
    }

    private static void exactlyFiveWon(List<Answer> answers) {
        assertThat(outcomes(answers)).isEqualTo(Map.of("202", 5L, "SOLD_OUT", 195L));
    }

    private void ledgerHolds(Sale sale, int held, int rejected, String reason) {
        sale.soonCounts("queued", 0);
        assertThat(sale.product().stock().held()).isEqualTo(held);
        assertThat(each(
                        "reason",
                        admin.get("/admin/orders?status=REJECTED&saleId=" + sale.id())
                                .items()))
                .hasSize(rejected)
                .containsOnly(reason);
    }
}
