package dev.doorbuster.system.product;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Product.Stock;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Commands;
import dev.doorbuster.system.harness.ExtraInstance;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.Packaged;
import dev.doorbuster.system.harness.Relay;
import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The dialects of files are tested in the inventory service's own tests. */
class ImportTest extends ShopTest {
    private static final String PATH = "/admin/products/import";

    private final Product fresh = new Product(Caller.unique("sku"), admin);

    @Test
    void aStockOfZeroIsZeroAndABlankOneChangesNothing() {
        Product emptied = shop.product(5);
        Product untouched = shop.product(5);

        Answer result = importing(
                        "\uFEFFsku,title,price,stock,Weight\r\n%s,,,0,1\r\n%s,,,,1\r\n%s,运动鞋,19.99,3,1\r\n",
                        emptied.sku(), untouched.sku(), fresh.sku())
                .send()
                .is(200);

        result.has("created", 1).has("updated", 1).has("unchanged", 1).has("ignoredColumns/0", "Weight");
        assertThat(emptied.stock()).isEqualTo(new Stock(0, 0, 0, 0, 0));
        assertThat(each("delta", emptied.movements().items())).containsExactly("-5", "5");
        assertThat(untouched.movements().items()).hasSize(1);
        read(fresh).has("title", "运动鞋").has("price", 1999).has("active", true).has("stock/available", 3);
        assertThat(each("delta", fresh.movements().items())).containsExactly("3");
    }

    @Test
    void oneBadRowStopsAllAndEveryErrorNamesItsLine() {
        Product good = shop.product(5);
        Product inSale = shop.saleOf(5).create().product();

        Answer refusal = importing(
                        "sku,price,stock\r\n%s,1,9\r\n,2,2\r\n%s,,4\r\n%s,3,3\r\n",
                        good.sku(), inSale.sku(), fresh.sku())
                .send()
                .isInvalid("line 3");

        List<String> messages =
                each("message", refusal.json().get("errors").valueStream().toList());
        refusal.has("errors/0/line", 3)
                .has("errors/1/line", 4)
                .has("errors/2/line", 5)
                .has("errorCount", 3);
        assertThat(String.join("\n", messages)).containsSubsequence("sku is missing", "5 units", "needs a title");
        read(good).has("price", Product.LIST_PRICE).has("stock/total", 5);
    }

    @Test
    void theCountOnTheShelfIncludesUnitsInSalesAndUnpaidOrders() {
        Product product = shop.product(100);
        var order = ann.buys(shop.saleOf(80, List.of(product)).create()).stored();
        Request count = importing("sku,stock\n%s,100", product.sku());

        count.send().is(200).has("updated", 0).has("unchanged", 1);
        assertThat(product.stock()).isEqualTo(new Stock(100, 20, 79, 1, 0));

        order.pay();
        count.send().is(200).has("updated", 1);
        assertThat(product.stock()).isEqualTo(new Stock(101, 21, 79, 0, 1));
    }

    @Test
    void aDryRunPreviewsTheChangesAndMakesNone() {
        Product product = shop.product(5);
        Request request =
                importing("sku,title,price,stockDelta\n%s,Sneaker,1.50,-2\n%s,Mug,2,", product.sku(), fresh.sku());

        Answer preview =
                request.query("dryRun=true").send().is(200).has("created", 1).has("updated", 1);

        assertThat(preview.json().at("/changes/0/fields").toString())
                .isEqualTo("{\"price\":{\"from\":5000,\"to\":150},\"stock\":{\"from\":5,\"to\":3}}");
        preview.has("changes/1/action", "CREATED").has("changes/1/line", 3);
        request.query("dryrun=true").send().isInvalid("dryRun");
        read(product).has("price", Product.LIST_PRICE).has("stock/total", 5);
        admin.get("/admin/products/" + fresh.sku()).send().isNotFound();
    }

    @Test
    void aKeyMakesAFileOfDeltasCountOnce() {
        Product product = shop.product(5);
        Request delivery = importing("sku,stockDelta\n%s,10", product.sku()).key("delivery");

        delivery.send().is(200).has("updated", 1).has("repeated", false);
        delivery.send().is(200).has("updated", 1).has("repeated", true);
        importing("sku,stockDelta\n%s,11", product.sku()).key("delivery").send().isRefused(422, "IDEMPOTENCY_MISMATCH");

        assertThat(product.stock().total()).isEqualTo(15);
    }

    @Test
    @Tag("slow")
    void theGatewayDoesNotSendAFileAgainWhenItsAnswerIsLost() throws IOException {
        Product product = shop.product(5);
        URI inventory = TestStack.instance("inventory", 0);
        try (Relay deaf = new Relay(inventory, Relay.UNTOUCHED, (answer, lost) -> answer.read());
                ExtraInstance gateway = ExtraInstance.gateway(
                        settings -> settings.put("DOORBUSTER_INVENTORY_URLS", "http://127.0.0.1:" + deaf.port()))) {
            importing("sku,stockDelta\n%s,10", product.sku())
                    .at(gateway.awaitReady())
                    .sendOnce()
                    .isRefused(503, "UNAVAILABLE");
        }

        assertThat(product.stock().total()).isEqualTo(15);
    }

    @Test
    void whileOneImportWaitsForAStockRowAnotherIsRefusedAndUnchangedRowsAreFree() throws SQLException {
        Product counted = shop.product(5);
        Product repriced = shop.product(5);
        Request request = importing("sku,price,stock\n%s,,8\n%s,1,5", counted.sku(), repriced.sku())
                .at(TestStack.instance("inventory", 0));
        CompletableFuture<Answer> waiting;
        try (Connection other = Mysql.dataSource(Mysql.URL).getConnection();
                Statement sql = other.createStatement()) {
            other.setAutoCommit(false);
            sql.executeUpdate("UPDATE stock SET total = total + 1, available = available + 1 WHERE sku = '"
                    + counted.sku() + "'");
            sql.executeUpdate(
                    "INSERT INTO stock_movements (sku, kind, available, allocated, held, sold, created_ms) VALUES ('"
                            + counted.sku() + "', 'ADJUSTED', 1, 0, 0, 0, 0)");
            waiting = CompletableFuture.supplyAsync(request::send);
            eventually(() -> {
                try (ResultSet locking = sql.executeQuery("SELECT 1 FROM information_schema.processlist"
                        + " WHERE info LIKE 'SELECT sku, total%" + counted.sku() + "%FOR UPDATE'")) {
                    assertThat(locking.next()).isTrue();
                }
            });

            request.sendOnce().isRefused(503, "OVERLOADED");
            repriced.adjustment(1).sendOnce().is(200);
            other.commit();
        }

        waiting.join().is(200);
        assertThat(each("delta", counted.movements().items())).containsExactly("2", "1", "5");
        assertThat(repriced.stock().total()).isEqualTo(6);
    }

    @Test
    void aLargeChunkedFileGetsThroughAndCartsShowItsPrices() {
        Product product = shop.product(5);
        Cart cart = shop.cartOf(ann).add(1, product).soonShows("total", Product.LIST_PRICE);
        String others = IntStream.range(0, 1100)
                .mapToObj(i -> fresh.sku() + "-" + i + ",1,Mug,no," + "x".repeat(300) + "\n")
                .collect(Collectors.joining());

        importing("sku,price,title,active,description\n%s%s,12.34", others, product.sku())
                .sendChunked()
                .is(200)
                .has("created", 1100);

        // Far less than the copies' life, so they must have been withdrawn.
        for (Cart device : List.of(cart.device(0), cart.device(1))) {
            eventually(Duration.ofSeconds(2), () -> device.read().has("total", 1234));
        }
        admin.get("/admin/products?limit=1")
                .send()
                .has("items/0/sku", fresh.sku() + "-1099")
                .has("items/0/active", false)
                .has("items/0/stock/total", 0);
    }

    @Test
    void aPageOfLongProductsEndsEarlyAndTheNextGoesOn() {
        String rows = IntStream.range(0, 300)
                .mapToObj(i -> fresh.sku() + "-" + i + ",1,Mug,no," + "x".repeat(i < 150 ? 5000 : 1) + "\n")
                .collect(Collectors.joining());
        importing("sku,price,title,active,description\n%s", rows).send().is(200);
        Request list = admin.get("/admin/products");

        // The newest 150 are short, so a page that ends among them is full.
        assertThat(list.query("limit=130").send().json().get("items")).hasSize(130);
        Answer first = list.query("limit=50").send();
        Answer second =
                list.query("limit=1000&cursor=" + first.text("nextCursor")).send();
        Answer third =
                list.query("limit=50&cursor=" + second.text("nextCursor")).send();

        assertThat(second.json().get("items")).hasSize(200);
        assertThat(Stream.of(first, second, third)
                        .flatMap(page -> page.json().get("items").valueStream())
                        .map(item -> item.get("sku").asString()))
                .containsExactlyElementsOf(IntStream.range(0, 300)
                        .mapToObj(i -> fresh.sku() + "-" + (299 - i))
                        .toList());
    }

    @Test
    void aStrangersFileAndOneOver64MibAreRefusedBeforeTheyAreSent() throws IOException {
        assertThat(statusForHeaders(ann, 64 << 20)).isEqualTo("HTTP/1.1 403");
        assertThat(statusForHeaders(admin, (64 << 20) + 1)).isEqualTo("HTTP/1.1 413");

        importing("%s", "x".repeat((64 << 20) + 1)).sendChunked().isRefused(413, "TOO_LARGE");
    }

    @Test
    @Packaged
    void theCommandImportsAFileOrListsItsErrors(@TempDir Path folder) throws IOException, InterruptedException {
        Path file = folder.resolve("products.csv");
        Files.writeString(file, "SKU;Name;Price\n" + fresh.sku() + ";Кружка;1,50\n", Charset.forName("windows-1251"));

        assertThatThrownBy(() -> Commands.doorbuster("import", file.toString(), "--charset", "utf-8"))
                .hasMessageContaining("products.csv:2: title")
                .hasMessageContaining("is not valid UTF-8");
        assertThat(Commands.doorbuster("import", file.toString(), "--charset", "windows-1251"))
                .contains("1 created, 0 updated, 0 unchanged");

        read(fresh).has("title", "Кружка").has("price", 150);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on this module's class path.
    private Request importing(String format, Object... values) {
        return admin.post(PATH).body(String.format(format, values)).header("Content-Type", "text/csv");
    }

    private Answer read(Product product) {
        return admin.get("/admin/products/" + product.sku()).send().is(200);
    }

    private static String statusForHeaders(Caller caller, int contentLength) throws IOException {
        URI gateway = TestStack.gateway();
        try (Socket socket = new Socket(gateway.getHost(), gateway.getPort())) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream()
                    .write(
                            "POST /api/v1%s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %s\r\n\r\n"
                                    .formatted(PATH, caller.token(), contentLength)
                                    .getBytes(UTF_8));
            return new String(socket.getInputStream().readNBytes(12), UTF_8);
        }
    }
}
