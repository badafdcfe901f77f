package dev.doorbuster.system.edge;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Metrics;
import dev.doorbuster.system.harness.TestStack;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AdmissionTest extends EdgeTest {

    @Test
    void sheddingEveryoneSparesAWinnersRetryPollAndPayment() {
        Sale sale = shop.saleOf(5).create();
        Purchase anns = ann.prepares(sale);
        Purchase bobs = bob.prepares(sale);
        limits("{\"shedding\":{\"share\":1,\"targetLatencyMs\":500,\"targetInFlight\":1000}}")
                .send()
                .is(200);
        // Past the gateway, which therefore has not seen her win.
        Order order = anns.at(TestStack.instance("seckill", 0)).wins();

        assertThat(anns.request().sendOnce().is(202).text("orderId")).isEqualTo(order.id());
        ann.post("/sales/" + sale.id() + "/entry").sendOnce().is(200);
        order.pay();
        Answer shed = bobs.request().sendOnce().isRefused(503, "OVERLOADED");
        assertThat(shed.header("Retry-After")).isEqualTo("1");

        limits("{}").send().is(200);
        bobs.wins();
    }

    @Test
    void aShedEntryIsNotChargedAndAWinnerFromElsewhereSoonEnters() {
        Sale sale = shop.saleOf(5).create();
        String entry = "/sales/" + sale.id() + "/entry";
        limits("{\"shedding\":{\"share\":1,\"targetLatencyMs\":500,\"targetInFlight\":1000}}")
                .send()
                .is(200);

        // More than bob's burst. It holds once the gateway has a notice of the claimants.
        eventually(() -> assertThat(outcomes(burst(30, i -> bob.post(entry)))).containsOnlyKeys("OVERLOADED"));

        ann.at(TestStack.instance("seckill", 0)).prepares(sale).wins();
        eventually(() -> ann.post(entry).sendOnce().is(200));
    }

    @Test
    void theBudgetLetsInAFewForEachUnitAndIdleEntriesStrandNothing() {
        Sale sale = shop.saleOf(3).create();
        limits("{\"admission\":{\"buyersPerUnit\":2,\"minBuyers\":1}}").send().is(200);
        String entry = "/sales/" + sale.id() + "/entry";
        // The budget applies once the gateway has a notice of the units left.
        eventually(() ->
                assertThat(outcomes(burst(10, i -> Caller.buyer().post(entry)))).containsKey("OVERLOADED"));

        long firstSecond = Instant.now().getEpochSecond();
        List<Answer> answers = burst(100, i -> Caller.buyer().post(entry));
        long seconds = Instant.now().getEpochSecond() - firstSecond + 1;

        assertThat(outcomes(answers).getOrDefault("200", 0L)).isLessThanOrEqualTo(6 * seconds);
        assertThat(outcomes(answers)).containsKey("OVERLOADED").doesNotContainKey("SOLD_OUT");
        assertThat(outcomes(Crowd.atOnce(8, i -> Caller.buyer().asksFor(1, sale))))
                .isEqualTo(Map.of("202", 3L, "SOLD_OUT", 5L));
    }

    @Test
    void forgedPurchasesDoNotUseUpTheBudget() {
        Sale sale = shop.saleOf(3).create();
        limits("{\"admission\":{\"buyersPerUnit\":1,\"minBuyers\":1}}").send().is(200);

        List<Answer> forged = burst(
                40,
                i -> Caller.buyer()
                        .post("/sales/" + sale.id() + "/purchases/forged")
                        .newKey()
                        .json(Map.of("quantity", i % 2)));

        assertThat(outcomes(forged)).containsOnlyKeys("INVALID_ENTRY", "INVALID_REQUEST");
    }

    @Test
    void losersAreAnsweredByTheGatewayAndWinnersAreNot() {
        Sale sale = shop.saleOf(1).create();
        Purchase anns = ann.prepares(sale);
        anns.wins();

        eventually(() -> {
            double before = answeredFromNotices();
            assertThat(outcomes(burst(20, i -> bob.post("/sales/" + sale.id() + "/entry"))))
                    .containsOnlyKeys("SOLD_OUT");
            anns.wins();
            assertThat(answeredFromNotices() - before).isEqualTo(20);
        });
    }

    private static double answeredFromNotices() {
        return Metrics.sum("gateway", "doorbuster_attempts_total{layer=\"notice\"}");
    }
}
