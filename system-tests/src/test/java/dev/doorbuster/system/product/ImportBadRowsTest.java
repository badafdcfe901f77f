package dev.doorbuster.system.product;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.request.Sha256;
import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Commands;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.Packaged;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Skipping a file's bad rows, and downloading them. */
class ImportBadRowsTest extends ShopTest {
    private final String fresh = Caller.unique("sku");

    @Test
    void theGoodRowsAreImportedWhicheverStepFindsTheBadOnes() {
        Product good = shop.product(5);
        Product inSale = shop.saleOf(5).create().product();
        Request request = importing(
                        "sku,title,price,stock",
                        good.sku() + ",,1,9",
                        good.sku() + ",,2,8",
                        fresh + "-a,Mug,cheap,many",
                        fresh + "-b,,3,",
                        inSale.sku() + ",Renamed,,4",
                        fresh + ",Mug,4,")
                .query("skipErrors=true")
                .newKey();

        for (Request each : List.of(request.query("dryRun=true"), request)) {
            read(good.sku()).has("stock/total", 5);
            Answer result =
                    each.send().is(200).has("created", 1).has("updated", 1).has("unchanged", 0);
            result.has("skipped", 4).has("errorCount", 5);
            assertThat(each("line", result.json().get("errors").valueStream().toList()))
                    .containsExactly("3", "4", "4", "5", "6");
        }

        request.send().has("repeated", true).has("created", 1).has("skipped", 4).has("errorCount", 5);
        read(good.sku()).has("price", 100).has("stock/total", 9);
        read(inSale.sku()).has("title", "Sneaker");
        read(fresh).has("price", 400);
    }

    @Test
    void aFaultOfTheWholeFileStillRefusesIt() {
        Request request = importing("sku,title,price", fresh + ",Mug,1", "other,\"Cup,2");

        request.query("skipErrors=true").send().isInvalid("quote");
        request.query("report=errors").send().isInvalid("quote");
        request.query("report=all").send().isInvalid("report");

        admin.get("/admin/products/" + fresh).send().isNotFound();
    }

    @Test
    void aRowThatTurnsBadUnderTheLockIsSkippedWhole() throws SQLException {
        Product taken = shop.product(5);
        Product other = shop.product(5);
        Request request = importing("sku,title,stockDelta", taken.sku() + ",Renamed,-5", other.sku() + ",,1")
                .query("skipErrors=true");
        CompletableFuture<Answer> waiting;
        try (Connection rival = Mysql.dataSource(Mysql.URL).getConnection();
                Statement sql = rival.createStatement()) {
            rival.setAutoCommit(false);
            sql.executeUpdate("UPDATE stock SET total = 4, available = 4 WHERE sku = '" + taken.sku() + "'");
            sql.executeUpdate(
                    "INSERT INTO stock_movements (sku, kind, available, allocated, held, sold, created_ms) VALUES ('"
                            + taken.sku() + "', 'ADJUSTED', -1, 0, 0, 0, 0)");
            waiting = CompletableFuture.supplyAsync(request::send);
            eventually(() -> assertThat(Mysql.jdbc()
                            .queryForList("SELECT 1 FROM information_schema.processlist"
                                    + " WHERE info LIKE 'SELECT sku, total%" + taken.sku() + "%FOR UPDATE'"))
                    .isNotEmpty());
            rival.commit();
        }

        waiting.join().is(200).has("updated", 1).has("skipped", 1).has("errors/0/line", 2);
        read(taken.sku()).has("title", "Sneaker").has("stock/total", 4);
        assertThat(other.stock().total()).isEqualTo(6);
    }

    @Test
    void aKeyIsBoundToItsOptionsAndOneOfTheReleaseStillMatches() {
        Product product = shop.product(5);
        Request delivery = importing("sku,stockDelta,Note", product.sku() + ",10,1")
                .header("Content-Type", "text/csv")
                .key(fresh);
        String sha256 =
                HexFormat.of().formatHex(Sha256.digest().digest(delivery.body().getBytes(UTF_8)));
        Mysql.jdbc()
                .update(
                        "INSERT INTO idempotency_keys (id, fingerprint, result_id, created_ms) VALUES (?, ?, '0 1 0', ?)",
                        Ids.hash(admin.name(), "products/import", fresh),
                        Ids.hash("[\"" + sha256 + "\",null,null]"),
                        System.currentTimeMillis());

        delivery.send().is(200).has("repeated", true).has("updated", 1).has("skipped", 0);
        delivery.query("skipErrors=true").send().isRefused(422, "IDEMPOTENCY_MISMATCH");
        delivery.query("map=price:Note").send().isRefused(422, "IDEMPOTENCY_MISMATCH");

        assertThat(product.stock().total()).isEqualTo(5);
    }

    @Test
    void theReportHasEveryBadRowAndChangesNothing() {
        String bad = IntStream.range(0, 150)
                .mapToObj(i -> fresh + "-" + i + ",Mug," + (i % 2 == 0 ? "cheap" : ""))
                .collect(Collectors.joining("\n"));

        List<String> lines =
                report("sku,title,price\n" + fresh + ",Mug,1\n" + bad).lines().toList();

        assertThat(lines).hasSize(151);
        assertThat(lines.get(0)).endsWith("sku,title,price,Import line,Import error");
        assertThat(lines.get(149)).startsWith(fresh + "-148,Mug,cheap,151,").contains("is not a number");
        assertThat(lines.get(150)).startsWith(fresh + "-149,Mug,,152,").contains("needs a price");
        admin.get("/admin/products/" + fresh).send().isNotFound();
    }

    @Test
    void aReportIsSafeInASpreadsheetAndImportsOnceCorrected() {
        String first = report("sku;title;description;price;active\n" + fresh + ";=1+1;'85;cheap;FALSE");

        assertThat(first).contains(";'=1+1;''85;cheap;'FALSE;2;");
        assertThat(report(first)).isEqualTo(first);
        importing(first.replace(";cheap;", ";1,50;")).send().is(200).has("created", 1);

        read(fresh)
                .has("title", "=1+1")
                .has("description", "'85")
                .has("price", 150)
                .has("active", false);
    }

    @Test
    void aBadVariantComesWithTheRowThatItInheritsFrom() {
        String file = String.join(
                "\n",
                "Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Price",
                fresh + ",Shirt,Size,S," + fresh + "-S,1",
                fresh + ",,,M," + fresh + "-M,1",
                fresh + ",,,L," + fresh + "-L,cheap");
        importing(file).query("skipErrors=true").send().has("created", 2).has("system", "Shopify");

        String report = report(file);

        assertThat(report).contains(fresh + "-S", "Keep this row").doesNotContain(fresh + "-M");
        importing(report.replace(",cheap,", ",2,")).send().has("created", 1).has("unchanged", 1);
        read(fresh + "-L").has("title", "Shirt").has("options/Size", "L");
    }

    @Test
    void aRepeatedSkuStaysAnErrorInTheReportUnlessItsFirstRowWouldAddUnitsAgain() {
        String report = report("sku,title,price\n" + fresh + ",Mug,1\n" + fresh + ",Cup,2");
        importing(report).send().isInvalid("duplicate");

        String sku = shop.product(0).sku();
        assertThat(report("sku,stockDelta\n" + sku + ",1\n" + sku + ",2"))
                .contains(sku + ",2,")
                .doesNotContain(sku + ",1,");
    }

    @Test
    @Packaged
    void theCommandMapsSkipsAndSavesTheBadRows(@TempDir Path folder) throws IOException, InterruptedException {
        String file = Files.writeString(
                        folder.resolve("products.csv"), "sku,title,Shelf tag\n" + fresh + ",Mug,2\nbad,Cup,cheap\n")
                .toString();
        Path badRows = folder.resolve("bad.csv");

        assertThatThrownBy(() -> Commands.doorbuster("import", file, "--bad-rows", file))
                .hasMessageContaining("another file");
        String output = Commands.doorbuster(
                "import", file, "--map", "price:Shelf tag", "--skip-errors", "--bad-rows", badRows.toString());

        assertThat(output).containsPattern("price +<- #3 Shelf tag").contains("1 created", "1 skipped");
        assertThat(Files.readString(badRows)).contains("bad,Cup,cheap,3,").doesNotContain(fresh);
        read(fresh).has("price", 200);
    }

    private String report(String file) {
        return importing(file).query("report=errors").send().is(200).body();
    }

    private Request importing(String... lines) {
        return admin.post("/admin/products/import")
                .body(String.join("\n", lines))
                .header("Content-Type", "text/csv; charset=utf-8");
    }

    private Answer read(String sku) {
        return admin.get("/admin/products/" + sku).send().is(200);
    }
}
