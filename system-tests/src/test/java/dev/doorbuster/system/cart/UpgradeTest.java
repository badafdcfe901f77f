package dev.doorbuster.system.cart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.harness.ExtraInstance;
import dev.doorbuster.system.harness.Mysql;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.json.JsonMapper;

/** Starts today's order service on a database that the first migration made and the first release filled. */
@Tag("slow")
class UpgradeTest {
    private static final String SALE = "s1a2b3c4d5e6f708";
    private static final String ORDER = SALE + "-00112233445566778899aabbccddeeff";

    private final String database = Caller.unique("doorbuster").replace('-', '_');
    private final String url = Mysql.URL.replaceFirst("(//[^/]+/)\\w+", "$1" + database);
    private final JdbcTemplate old = new JdbcTemplate(Mysql.dataSource(url));

    @BeforeEach
    void storeAnUnpaidOrderOfASettledSale() {
        Mysql.jdbc().execute("CREATE DATABASE " + database);
        migrations().target("1").load().migrate();
        old.update(
                "INSERT INTO refunds VALUES (1, 'ref_1', ?, 'pay_1', 7, 'USD', 'WRONG_AMOUNT', 'DUE', 1700000000000, 1700000000000)",
                ORDER);
        old.update(
                "INSERT INTO payments VALUES (1, 'pay_1', ?, 'SUCCEEDED', 7, 'USD', NULL, 1700000000000, 1700000000000)",
                ORDER);
        old.update("INSERT INTO products VALUES (1, 'shoe', 'Sneaker', 5000, NULL, NULL, NULL, TRUE, FALSE)");
        old.update("INSERT INTO stock VALUES ('shoe', 5, 3, 0, 2, 0)");
        old.update(
                "INSERT INTO sales VALUES (1, ?, NULL, 2, 1700000000000, 1700000060000, 900, 500, FALSE, 'USD', 'SETTLED', 4)",
                SALE);
        old.update("INSERT INTO sale_items VALUES (?, 'shoe', 0, 'Sneaker', NULL, 1999, 5000, 5, 0, 0, 3)", SALE);
        old.update("""
                INSERT INTO orders VALUES (1, ?, ?, 2, 'ann', 'PENDING_PAYMENT', NULL, 'shoe', 2, 1999, 500, 'USD',
                    '{"name":"Ada","line1":"1 Mill Lane","city":"London","country":"GB"}',
                    4102444800000, NULL, 1700000000000, 1700000001000)""", ORDER, SALE);
    }

    @AfterEach
    void dropTheDatabase() {
        Mysql.jdbc().execute("DROP DATABASE IF EXISTS " + database);
    }

    @Test
    void anOrderFromBeforeCartsIsReadWholeAndCanStillBePaid() throws IOException {
        try (ExtraInstance upgraded =
                ExtraInstance.of("order", settings -> settings.put("DOORBUSTER_MYSQL_URL", url))) {
            URI instance = upgraded.awaitReady();
            Order order = new Order(ORDER, Caller.named("ann").at(instance));

            assertThat(order.read().json()).isEqualTo(JsonMapper.shared().readTree("""
                    {"id": "%s", "saleId": "%s", "buyerId": "ann", "status": "PENDING_PAYMENT",
                     "lines": [{"sku": "shoe", "title": "Sneaker", "quantity": 2, "unitPrice": 1999, "discount": 0, "total": 3998}],
                     "charges": [{"type": "SHIPPING", "amount": 500}], "total": 4498, "currency": "USD",
                     "shippingAddress": {"name": "Ada", "line1": "1 Mill Lane", "city": "London", "country": "GB"},
                     "createdAt": "2023-11-14T22:13:20Z", "updatedAt": "2023-11-14T22:13:21Z",
                     "promotions": [], "refunded": 0, "lastPayment": {"status": "SUCCEEDED"},
                     "refunds": [{"id": "ref_1", "amount": 7, "currency": "USD", "reason": "WRONG_AMOUNT", "status": "DUE"}],
                     "payBy": "2100-01-01T00:00:00Z"}""".formatted(ORDER, SALE)));

            Payment.signed(order.startPayment().event("payment.succeeded"))
                    .at(instance)
                    .send()
                    .is(200);
            order.is("PAID");
            assertThat(old.queryForObject("SELECT sold FROM stock", Long.class)).isEqualTo(2);
            assertThat(old.queryForList("SELECT owner FROM carts")).isEmpty();
            Caller.admin()
                    .at(instance)
                    .get("/admin/sales/" + SALE + "/statement")
                    .send()
                    .has("balanced", true)
                    .has("money/received", 4505)
                    .has("money/refundsDue", 7);
        }
    }

    @Test
    void migrationsThatWereCutOffBeforeTheyWereRecordedCanRunAgain() {
        migrations().load().migrate();

        old.update("DELETE FROM flyway_schema_history WHERE version IN ('5', '6')");

        assertThat(migrations().load().migrate().migrationsExecuted).isEqualTo(2);
    }

    private FluentConfiguration migrations() {
        String collation = Mysql.jdbc()
                .queryForObject(
                        "SELECT table_collation FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = 'orders'",
                        String.class);
        return Flyway.configure()
                .dataSource(old.getDataSource())
                .placeholders(Map.of("exact_collation", collation))
                .target("6");
    }
}
