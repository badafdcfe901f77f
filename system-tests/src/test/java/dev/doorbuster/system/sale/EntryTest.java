package dev.doorbuster.system.sale;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Metrics;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.Redis;
import dev.doorbuster.system.harness.TestStack;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EntryTest extends ShopTest {
    @Test
    void anEntryLastsTenMinutes() {
        Answer entry = ann.enters(shop.saleOf(1).create()).is(200);

        assertThat(entry.time("expiresAt")).isCloseTo(Instant.now().plusSeconds(600), within(1, ChronoUnit.MINUTES));
    }

    @Test
    void aPurchaseUrlIsOfNoUseToAnotherBuyer() {
        Sale sale = shop.saleOf(2).create();
        Purchase anns = ann.prepares(sale);

        bob.prepares(sale).request().path(anns.request().path()).send().isRefused(403, "INVALID_ENTRY");

        anns.wins();
    }

    @Test
    void aPurchaseUrlIsOfNoUseInAnotherSale() {
        Sale sale = shop.saleOf(1).create();
        Sale other = shop.saleOf(1).create();
        Request purchase = ann.prepares(sale).request();

        purchase.path(purchase.path().replace("/sales/" + sale.id() + "/", "/sales/" + other.id() + "/"))
                .send()
                .isRefused(403, "INVALID_ENTRY");
    }

    @Test
    void aDamagedPurchaseUrlIsRefused() {
        Request purchase = ann.prepares(shop.saleOf(1).create()).request();
        String url = purchase.path();

        for (String damaged :
                List.of(url.substring(0, url.length() - 4), url + "AAAA", url.replaceFirst("[^/]+$", "x"))) {
            purchase.path(damaged).send().isRefused(403, "INVALID_ENTRY");
        }
    }

    @Test
    void aSettledSaleThatHasLeftRedisIsAnsweredFromMysqlAndStaysOut() {
        Sale sale = shop.saleOf(2).create();
        Purchase anns = ann.prepares(sale);
        Order paid = anns.wins().pay();
        sale.end().is(200);
        sale.settles();
        eventually(() -> assertThat(Mysql.jdbc()
                        .queryForObject(
                                "SELECT settling FROM gate_heartbeats WHERE sale_id = ?", Boolean.class, sale.id()))
                .isFalse());
        String keys = "doorbuster:{" + sale.id() + "}:*";

        // A background round that began before the sale settled may bring the gate back once.
        Redis.run(redis -> eventually(() -> {
            redis.keys(keys).forEach(redis::del);
            bob.at(TestStack.instance("seckill", 0)).enters(sale).isRefused("ENDED");
            bob.enters(sale).isRefused("ENDED");
            ann.enters(sale).is(200);
            anns.send().is(202).has("orderId", paid.id()).has("status", "PAID");
            assertThat(redis.keys(keys)).isEmpty();
        }));
    }

    @Test
    void theGatewaySignsACrowdsEntriesItselfButNeverForASaleWithRules() {
        String signed = "doorbuster_funnel_total{layer=\"notice\",outcome=\"admitted\"";
        double before = Metrics.sum("gateway", signed);
        Sale plain = shop.saleOf(10_000).create();
        eventually(() -> {
            Crowd.atOnce(100, i -> Caller.buyer().buys(plain));
            assertThat(Metrics.sum("gateway", signed)).isGreaterThan(before);
        });

        Sale members = shop.saleOf(1000)
                .with("eligibility", Map.of("requiredClaim", "member"))
                .create();
        assertThat(outcomes(Crowd.atOnce(400, i -> Caller.buyer().enters(members))))
                .containsOnlyKeys("NOT_ELIGIBLE");
    }
}
