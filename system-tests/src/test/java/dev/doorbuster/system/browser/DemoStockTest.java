package dev.doorbuster.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cli.demo.DemoStock;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class DemoStockTest extends ShopTest {
    @TempDir
    Path folder;

    @AfterEach
    void takeTheOffersDown() {
        promotions()
                .forEach(each -> admin.request("DELETE", "/admin/promotions/" + id(each))
                        .send()
                        .is(200));
        sales().forEach(each ->
                admin.post("/admin/sales/" + id(each) + "/end").send().is(200));
    }

    @Test
    void aShopThatHasProductsGetsNone() throws InterruptedException {
        shop.product(1);

        stock().offer(true);

        assertThat(promotions()).isEmpty();
        assertThat(folder.resolve("demo-stock.settled")).exists();
    }

    @Test
    void stockingThatWasCutShortIsFinishedAndAddsNothingTwice() throws IOException, InterruptedException {
        Path begun = Files.createFile(folder.resolve("demo-stock.begun"));
        stock().offer(true);
        long mugs = mugs();
        Files.move(folder.resolve("demo-stock.settled"), begun);

        stock().offer(true);

        assertThat(begun).doesNotExist();
        assertThat(mugs()).isPositive().isEqualTo(mugs);
        assertThat(each("state", sales()))
                .containsExactlyInAnyOrder("OPEN", "OPEN", "OPEN", "OPEN", "SCHEDULED", "SCHEDULED");
        assertThat(each("mode", sales())).containsOnlyOnce("QUEUE", "DRAW");
        assertThat(sales()).anyMatch(sale -> sale.hasNonNull("earlyAccess"));
        assertThat(promotions())
                .hasSize(4)
                .allSatisfy(promotion -> assertThat(promotion.required("skus"))
                        .allMatch(sku -> sku.asString().startsWith("demo-")));
        assertThat(each("shippingProfile", sales())).containsOnly("demo");
        assertThat(each("shippingProfile", demo("/products", "/sku"))).containsOnly("demo");
        // A product that an admin adds to the demo, as the README does, must need no address.
        admin.get("/admin/shipping-profiles/default").send().isNotFound();
        for (JsonNode product : demo("/products", "/sku")) {
            visitor.get("")
                    .path(product.required("imageUrl").asString())
                    .sendUnchecked()
                    .is(200);
        }
    }

    private DemoStock stock() {
        return new DemoStock(folder, TestStack.gateway(), admin.token(), System.out);
    }

    private long mugs() {
        return admin.get("/admin/products/demo-mug/stock").send().is(200).number("total");
    }

    private List<JsonNode> sales() {
        return demo("/admin/sales", "/items/0/sku").stream()
                .filter(sale -> !sale.path("state").asString().equals("ENDED"))
                .toList();
    }

    private List<JsonNode> promotions() {
        return demo("/admin/promotions", "/skus/0");
    }

    private List<JsonNode> demo(String list, String sku) {
        return admin.get(list).items().stream()
                .filter(item -> item.at(sku).asString("").startsWith("demo-"))
                .toList();
    }

    private static String id(JsonNode item) {
        return item.required("id").asString();
    }
}
