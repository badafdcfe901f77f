package dev.doorbuster.system.product;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Product.Stock;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.Crowd;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ProductTest extends ShopTest {
    @Test
    void savingAProductLoadedBeforeASaleLeavesItsStockAlone() {
        Product product = shop.product(10);
        Answer loaded = admin.get("/products/" + product.sku()).send().is(200);
        ann.buys(5, shop.saleOf(5, List.of(product)).limit(5).create()).pay();

        product.saving(loaded.text("title") + ", new colours").send().is(200);

        assertThat(product.stock()).isEqualTo(new Stock(10, 5, 0, 0, 5));
    }

    @Test
    void savingReplacesTheProductAndKeepsItsTextAsTyped() {
        Product product = shop.product(1);
        String title = "运动鞋 👟 <b>'; --\\ \"100%\"";
        Request read = visitor.get("/products/" + product.sku());

        product.saving(title)
                .with("description", "\"Line 1\\nLine 2\"")
                .with("category", "\"shoes\"")
                .with("imageUrl", "\"https://shop.example/a.png\"")
                .send()
                .is(200);
        eventually(() -> assertThat(read.send().text("title")).isEqualTo(title));
        assertThat(read.send().text("description")).isEqualTo("Line 1\nLine 2");
        assertThat(read.send().flag("inStock")).isTrue();

        product.saving("Plain").send().is(200);
        eventually(() ->
                assertThat(read.send().is(200).json().hasNonNull("description")).isFalse());
    }

    @Test
    void theCatalogueCanBeRevalidatedByItsEtag() {
        Product product = shop.product(1);
        Request read = visitor.get("/products/" + product.sku());
        Request revalidation = read.header("If-None-Match", read.send().header("ETag"));

        revalidation.send().is(304);
        product.saving("Renamed").send().is(200);

        eventually(() -> revalidation.send().is(200));
    }

    @Test
    void anInactiveProductIsHiddenFromThePublic() {
        Product product = shop.product(1);

        product.saving("Old").with("active", "false").send().is(200);

        eventually(() -> visitor.get("/products/" + product.sku()).send().isNotFound());
        eventually(
                () -> assertThat(each("sku", visitor.get("/products").items())).doesNotContain(product.sku()));
    }

    @Test
    void skusThatDifferInCaseAreTwoProducts() {
        Product lower = shop.product(3);
        Product upper = new Product(lower.sku().toUpperCase(Locale.ROOT), admin);

        upper.saving("Other").send().is(201);

        assertThat(upper.stock().total()).isZero();
        assertThat(lower.stock().total()).isEqualTo(3);
    }

    @Test
    void racingRemovalsNeverTakeStockBelowZeroOrOutOfASale() {
        Product product = shop.product(8);
        shop.saleOf(3, List.of(product)).create();

        List<Answer> answers = Crowd.atOnce(12, i -> product.adjustment(-1).send());

        assertThat(outcomes(answers)).isEqualTo(Map.of("200", 5L, "INSUFFICIENT_STOCK", 7L));
        assertThat(product.stock()).isEqualTo(new Stock(3, 0, 3, 0, 0));
    }

    @Test
    void theJournalAddsUpToTheStock() {
        Product product = shop.product(10);
        Sale sale = shop.saleOf(6, List.of(product)).limit(3).create();
        ann.buys(2, sale).pay();
        bob.buys(3, sale).stored().cancel().is(200);
        bob.soonBuys(1, sale).stored();
        product.adjustment(-1).send().is(200);

        List<JsonNode> journal = product.movements().items();

        assertThat(product.stock()).isEqualTo(new Stock(9, 3, 3, 1, 2));
        assertThat(Stream.of("delta", "available", "allocated", "held", "sold")
                        .map(count -> journal.stream()
                                .mapToInt(row -> row.get(count).intValue())
                                .sum()))
                .containsExactly(9, 3, 3, 1, 2);
        assertThat(journal.get(0).get("reason").asString()).isEqualTo("stocktake");
    }

    @Test
    void racingCreationsMakeOneProduct() {
        Product product = new Product(Caller.unique("sku"), admin);

        List<Answer> answers = Crowd.atOnce(8, i -> product.saving("Title " + i).send());

        assertThat(outcomes(answers)).isEqualTo(Map.of("201", 1L, "200", 7L));
    }
}
