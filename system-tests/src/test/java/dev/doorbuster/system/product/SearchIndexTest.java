package dev.doorbuster.system.product;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.harness.ExtraInstance;
import dev.doorbuster.system.harness.Mysql;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

/** How the index follows MySQL, on an instance with a database of its own and room for only 1 MiB. */
class SearchIndexTest {
    private static ExtraInstance inventory;
    private static JdbcTemplate mysql;
    private static Caller admin;

    @BeforeAll
    static void start() throws IOException {
        String url = Mysql.urlOfNewDatabase("search_index");
        mysql = new JdbcTemplate(Mysql.dataSource(url));
        inventory = ExtraInstance.of("inventory", settings -> {
            settings.put("DOORBUSTER_MYSQL_URL", url);
            settings.put("DOORBUSTER_SEARCH_MIB", "1");
        });
        admin = Caller.admin().at(inventory.awaitReady());
    }

    @AfterAll
    static void stop() {
        inventory.close();
    }

    @BeforeEach
    void startWithOneMug() {
        List.of("stock", "products").forEach(table -> mysql.update("DELETE FROM " + table));
        admin.put("/admin/products/mug")
                .json(Map.of("title", "Blue mug", "price", 1, "group", "mugs", "merchantSku", "M/1"))
                .send()
                .is(201);
        assertThat(found("q=blue")).containsExactly("mug");
    }

    @Test
    void smallAndLargeImportsAreFoundAtOnce() {
        importing(3, "Plate");
        assertThat(found("q=plate")).hasSize(3);

        importing(1_100, "Bowl");
        assertThat(found("q=bowl")).hasSize(1_100);
        assertThat(found("q=plate")).isEmpty();
        assertThat(mysql.queryForObject("SELECT COUNT(*) FROM product_changes", Integer.class))
                .isLessThan(1_100);
    }

    @Test
    void aRestoredBackupIsNoticedEvenOnceItsLogHasCaughtUp() {
        mysql.update("UPDATE products SET title = 'Green mug'");
        mysql.update("UPDATE product_changes SET stamp = stamp DIV 2 WHERE revision > 0");
        importing(1, "Plate");

        assertThat(found("q=green")).containsExactly("mug");
    }

    @Test
    void anInstanceThatHasMissedPartOfTheLogReadsEverythingAgain() {
        mysql.update("UPDATE products SET title = 'Green mug'");
        mysql.update("INSERT INTO product_changes SELECT MAX(revision) + 2, 1, 'other' FROM product_changes");

        assertThat(found("q=green")).containsExactly("mug");
    }

    @Test
    void aProductThatAnOlderReleaseCreatesIsFoundAtOnce() {
        mysql.update("INSERT INTO products (sku, title, price, active, sale_only) VALUES ('cup', 'Blue cup', 1, 1, 0)");

        assertThat(found("q=blue")).containsExactly("cup", "mug");
    }

    @Test
    void aProductThatWasHiddenWithoutANoteInTheLogIsNeverShown() {
        mysql.update("UPDATE products SET active = FALSE");

        assertThat(admin.get("/products?q=blue").items()).isEmpty();
    }

    @Test
    void aFullIndexCoversTheNewestProductsAndTheOthersCanStillBeReached() {
        importing(2_000, "盘".repeat(250));

        assertThat(found("q=sku")).startsWith("sku-1999").hasSizeBetween(1_000, 1_999);
        assertThat(found("q=blue")).isEmpty();
        assertThat(found("q=mug")).containsExactly("mug");
        assertThat(found("q=M%2F1")).containsExactly("mug");
        assertThat(found("group=mugs")).containsExactly("mug");
        assertThat(found("sort=newest")).hasSize(2_001);
    }

    private static void importing(int count, String title) {
        String rows = IntStream.range(0, count)
                .mapToObj(i -> "sku-%d,%s %d,1\n".formatted(i, title, i))
                .collect(Collectors.joining());
        admin.post("/admin/products/import")
                .body("sku,title,price\n" + rows)
                .header("Content-Type", "text/csv; charset=utf-8")
                .send()
                .is(200);
    }

    private static List<String> found(String query) {
        return admin.get("/admin/products?" + query).items().stream()
                .map(item -> item.required("sku").asString())
                .toList();
    }
}
