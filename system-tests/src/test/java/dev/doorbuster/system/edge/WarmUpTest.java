package dev.doorbuster.system.edge;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Logs;
import dev.doorbuster.system.harness.Metrics;
import dev.doorbuster.system.harness.Packaged;
import dev.doorbuster.system.harness.Redis;
import dev.doorbuster.system.harness.TestStack;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@Packaged
class WarmUpTest extends ShopTest {

    @Test
    void everyInstanceOnTheHotPathWarmsUpAtItsStartAndAheadOfASaleAndLeavesNoTrace() throws SQLException {
        // An earlier test's sale may have been announced just now, which would cover this one.
        Redis.run(redis -> redis.del("doorbuster:warm-up"));
        Sale sale =
                shop.saleOf(1).with("startsAt", Instant.now().plusSeconds(50)).create();
        List<Object> before = traces();

        for (String instance : List.of("gateway", "seckill", "seckill-2", "order", "order-2")) {
            eventually(() -> assertThat(Logs.textOfInstance(TestStack.dataDir(), instance))
                    .containsPattern("Warmed up for start: [1-9]")
                    .containsPattern("Warmed up for sale " + sale.id() + ": [1-9]"));
        }

        assertThat(traces()).isEqualTo(before);
        Redis.run(redis -> assertThat(redis.keys("doorbuster:{s000*")).isEmpty());
    }

    private static List<Object> traces() throws SQLException {
        List<Object> traces = new ArrayList<>(List.of(
                Metrics.sum("gateway", "doorbuster_attempts_total"),
                Metrics.sum("order", "doorbuster_writer_batch_claims_sum")));
        Map<String, String> settings = TestStack.settings();
        try (Connection mysql = DriverManager.getConnection(
                        settings.get("DOORBUSTER_MYSQL_URL"),
                        settings.get("DOORBUSTER_MYSQL_USER"),
                        settings.get("DOORBUSTER_MYSQL_PASSWORD"));
                Statement statement = mysql.createStatement()) {
            for (String table : List.of("products", "stock", "sales", "sale_items", "orders")) {
                traces.add(table + " " + count(statement, table));
            }
            assertThat(count(statement, "stock_movements WHERE sku NOT IN (SELECT sku FROM products)"))
                    .isZero();
        }
        return traces;
    }

    private static long count(Statement statement, String rows) throws SQLException {
        try (ResultSet result = statement.executeQuery("SELECT COUNT(*) FROM " + rows)) {
            result.next();
            return result.getLong(1);
        }
    }
}
