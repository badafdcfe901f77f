package dev.doorbuster.system.fault;

import static dev.doorbuster.system.harness.Waiting.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Packaged;
import dev.doorbuster.system.harness.TestStack;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

@Packaged
class RestartTest extends ShopTest {
    private static final List<String> SERVICES = List.of("seckill", "order", "inventory", "cart");

    @Test
    void everyAcknowledgedPurchaseIsAnOrderThoughServicesAreKilledTwiceMidSale() {
        Sale sale = shop.saleOf(650).create();

        List<Answer> answers = new ArrayList<>(rushAndKill(sale, 400, 0));
        answers.addAll(rushAndKill(sale, 600, 1));

        assertThat(outcomes(answers)).isEqualTo(Map.of("202", 650L, "SOLD_OUT", 350L));
        sale.soonCounts("held", 650);
        Crowd.atOnce(
                List.copyOf(sale.promised().entrySet()),
                promise -> new Order(promise.getKey(), Caller.named(promise.getValue())).is("PENDING_PAYMENT"));
    }

    @Test
    void aRollingRestartFailsNoRequest() {
        Sale sale = shop.saleOf(1_000_000).create();
        Product product = shop.product(10);
        AtomicBoolean done = new AtomicBoolean();

        List<Integer> rounds = Crowd.atOnce(4, i -> i == 0 ? restartEachInTurn(done) : shopUntil(done, sale, product));

        assertThat(rounds).allMatch(count -> count > 1);
    }

    private static List<Answer> rushAndKill(Sale sale, int buyers, int replica) {
        AtomicInteger answered = new AtomicInteger();
        try {
            return Crowd.atOnce(buyers, i -> {
                Answer answer = Caller.buyer().asksFor(1, sale);
                if (answered.incrementAndGet() == 100) {
                    List.of("seckill", "order").forEach(service -> TestStack.kill(service, replica));
                }
                return answer;
            });
        } finally {
            TestStack.restartWhatHasDied();
        }
    }

    private static int restartEachInTurn(AtomicBoolean done) {
        try {
            for (int replica = 0; replica < 2; replica++) {
                TestStack.stop(SERVICES, replica);
                TestStack.restartWhatHasDied();
            }
            return 2;
        } finally {
            done.set(true);
        }
    }

    /** Without retries, so that a single 503 fails the test. */
    private static int shopUntil(AtomicBoolean done, Sale sale, Product product) {
        int rounds = 0;
        for (; !done.get(); rounds++) {
            Instant next = Instant.now().plusMillis(200);
            Caller buyer = Caller.buyer();
            String url = buyer.post("/sales/" + sale.id() + "/entry")
                    .sendOnce()
                    .is(200)
                    .text("purchaseUrl");
            String orderId = buyer.post("")
                    .path(url)
                    .newKey()
                    .json(Map.of("quantity", 1))
                    .sendOnce()
                    .is(202)
                    .text("orderId");
            sale.promised().put(orderId, buyer.name());
            buyer.get("/orders/" + orderId).sendOnce().is(200);
            buyer.get("/products/" + product.sku()).sendOnce().is(200);
            assertThat(buyer.post("/cart/items")
                            .json(Map.of("sku", product.sku(), "quantity", 1))
                            .sendOnce()
                            .is(200)
                            .number("lines/0/quantity"))
                    .isEqualTo(1);
            waitUntil(next);
        }
        return rounds;
    }
}
