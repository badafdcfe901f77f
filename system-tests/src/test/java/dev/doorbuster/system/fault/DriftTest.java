package dev.doorbuster.system.fault;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Purchase;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Metrics;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.Redis;
import java.util.List;
import org.junit.jupiter.api.Test;

class DriftTest extends ShopTest {
    @Test
    void aGateThatHasLostUnitsIsRebuiltUnasked() {
        Sale sale = shop.saleOf(3).create();
        ann.buys(sale).stored();
        double repairs = Metrics.sum("seckill", "doorbuster_gate_repairs_total");

        Redis.run(redis ->
                redis.hincrby(key(sale, "gate"), "taken:" + sale.product().sku(), 2));

        eventually(() -> assertThat(Metrics.sum("seckill", "doorbuster_drift_units{in=\"gate\"}"))
                .isPositive());
        eventually(() -> assertThat(Metrics.sum("seckill", "doorbuster_gate_repairs_total"))
                .isGreaterThan(repairs));
        bob.soonBuys(1, sale);
        ann.asksFor(1, sale).isRefused("LIMIT_REACHED");
    }

    @Test
    void aGateThatHasLostOneOfItsKeysIsRebuiltUnasked() {
        Sale sale = shop.saleOf(3).create();
        ann.buys(sale).stored();

        Redis.run(redis -> {
            redis.del(key(sale, "buyers"));
            eventually(() ->
                    assertThat(redis.hget(key(sale, "buyers"), ann.name())).isEqualTo("1"));
        });

        ann.asksFor(1, sale).isRefused("LIMIT_REACHED");
    }

    @Test
    void aForcedRebuildKeepsQueuedClaimsAndTheirUnits() {
        Sale sale = shop.saleOf(4).limit(2).create();
        bob.buys(sale).stored();
        shop.pauseWriter();
        Purchase anns = ann.prepares(sale).of(2);
        Order queued = anns.wins();
        Redis.run(redis -> redis.hset(key(sale, "gate"), "limit", "9"));

        Answer audit =
                admin.post("/admin/sales/" + sale.id() + "/rebuild").send().is(200);

        assertThat(List.of(audit.number("remaining"), audit.number("queued"), audit.number("held")))
                .containsExactly(1L, 2L, 1L);
        assertThat(anns.wins().is("QUEUED")).isEqualTo(queued);
        anns.newKey().of(1).send().isRefused("LIMIT_REACHED");
        admin.post("/admin/sales/s123456789abcdef/rebuild").send().isNotFound();
    }

    @Test
    void ordersThatDisagreeWithTheLedgersCountsAreExportedAsDrift() {
        Sale sale = shop.saleOf(9).create();
        Order order = ann.buys(sale).stored();
        try {
            Mysql.jdbc().update("UPDATE orders SET quantity = 4 WHERE id = ?", order.id());
            bob.buys(sale).stored();

            // Three units, seen by each of two instances.
            eventually(() -> assertThat(Metrics.sum("seckill", "doorbuster_drift_units{in=\"ledger\"}"))
                    .isEqualTo(6));
        } finally {
            Mysql.jdbc().update("UPDATE orders SET quantity = 1 WHERE id = ?", order.id());
        }
    }

    private static String key(Sale sale, String name) {
        return "doorbuster:{" + sale.id() + "}:" + name;
    }
}
