package dev.doorbuster.system.product;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.ShopTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Which product a row belongs to, what it changes there, and what the answer says about it. */
class ImportMatchingTest extends ShopTest {
    private final String merchantSku = Caller.unique("AB") + " 1/2";

    @Test
    void anInvalidSkuBecomesTheMerchantSkuAndMatchesNextTime() {
        String sku = importing("sku,title,price", merchantSku + ",Mug,2")
                .has("created", 1)
                .text("changes/0/sku");

        importing("sku,title,stock", merchantSku + ",Cup,4").has("updated", 1).has("changes/0/sku", sku);

        read(sku).has("merchantSku", merchantSku).has("title", "Cup").has("stock/available", 4);
    }

    @Test
    void itMatchesAProductMadeByHandUnlessSeveralHaveThatMerchantSku() {
        Product first = shop.product(0);
        first.change("merchantSku", merchantSku);

        importing("sku,stock", merchantSku + ",4").has("updated", 1);
        assertThat(first.stock().available()).isEqualTo(4);
        importing("sku,stock", first.sku() + ",5", merchantSku + ",6").isInvalid("line 2 are both");

        Product second = shop.product(0);
        second.change("merchantSku", merchantSku);
        importing("sku,stock", merchantSku + ",5").isInvalid(second.sku()).has("errors/0/line", 2);
    }

    @Test
    void aDerivedSkuLeavesAnUnrelatedProductAlone() {
        String[] file = {"sku,title,price", merchantSku + ",Mug,2"};
        String derived = ask("dryRun=true", file).text("changes/0/sku");
        new Product(derived, admin).saving("Sneaker").send().is(201);

        Answer result = importing(file).has("created", 1).has("changes/0/sku", derived + ".2");

        assertThat(result.text("warnings/0/message")).contains(derived + ".2");
        read(derived).has("title", "Sneaker").has("price", Product.LIST_PRICE);
        importing(file).has("unchanged", 1);
    }

    @Test
    void aColumnOfOneCategoryChangesOnlyTheMainCategory() {
        Product product = shop.product(0);
        product.change("categories", List.of("Hats", "Summer"));

        importing("sku,category", product.sku() + ",Hats").has("unchanged", 1);
        importing("sku,category", product.sku() + ",Caps")
                .has("changes/0/fields/categories/from", "Hats | Summer")
                .has("changes/0/fields/categories/to", "Caps | Summer");
        importing("sku,category", product.sku() + ",Summer").has("changes/0/fields/categories/to", "Summer | Caps");
        importing("sku,categories", product.sku() + ",Winter").has("updated", 1);

        assertThat(read(product.sku()).json().get("categories")).hasToString("[\"Winter\"]");
    }

    @Test
    void theNewFieldsAreStoredAndReachCartsAndTheSearch() {
        Product product = shop.product(5);
        product.change("options", Map.of("Size", "41"));
        Cart cart = shop.cartOf(ann).add(1, product).soonShows("lines/0/options/Size", "41");
        String group = Caller.unique("group");
        admin.get("/admin/products?group=" + group).send().is(200);

        ask("map=option:Size", "sku,Size,group,perBuyerLimit,merchantSku", product.sku() + ",42," + group + ",3,M-1")
                .has("changes/0/fields/options/from", "Size: 41")
                .has("changes/0/fields/options/to", "Size: 42");

        read(product.sku()).has("group", group).has("perBuyerLimit", 3).has("merchantSku", "M-1");
        cart.soonShows("lines/0/options/Size", "42");
        admin.get("/admin/products?group=" + group).send().has("items/0/sku", product.sku());
    }

    @Test
    void aShippingProfileMustExist() {
        Product product = shop.product(0);
        String profile = Caller.unique("profile");
        String[] file = {"sku,shippingProfile", product.sku() + "," + profile};

        importing(file).isInvalid(profile).has("errors/0/line", 2).has("columns/1/field", "shippingProfile");

        admin.put("/admin/shipping-profiles/" + profile)
                .json(Map.of("rates", List.of(Map.of("fee", 1))))
                .send()
                .is(201);
        importing(file).has("updated", 1);
        read(product.sku()).has("shippingProfile", profile);
        product.saving("Sneaker").send().is(200);
        admin.request("DELETE", "/admin/shipping-profiles/" + profile).send().is(200);
    }

    @Test
    void hidingAProductOfASaleIsAWarningBelowThoseAboutColumns() {
        Sale sale = shop.saleOf(5).create();

        Answer preview = ask(
                        "dryRun=true",
                        "sku,active,Special price",
                        sale.product().sku() + ",no,1",
                        shop.product(1).sku() + ",no,")
                .is(200);

        List<String> warnings =
                each("message", preview.json().get("warnings").valueStream().toList());
        assertThat(warnings.get(0)).contains("Special price");
        assertThat(warnings)
                .filteredOn(warning -> warning.contains("becomes inactive"))
                .singleElement()
                .asString()
                .contains(sale.product().sku(), sale.id());
    }

    @Test
    void theAnswerNamesTheHostsOfThePictures() {
        Answer preview = ask(
                "dryRun=true",
                "sku,title,price,imageUrl",
                Caller.unique("sku") + ",Mug,1,https://CDN.example/a.jpg",
                Caller.unique("sku") + ",Mug,1,/images/a",
                Caller.unique("sku") + ",Mug,1,https://cdn.example?b",
                Caller.unique("sku") + ",Mug,1,http://old.example:81/c.jpg");

        assertThat(preview.json().get("imageOrigins"))
                .hasToString("[\"https://cdn.example\",\"http://old.example:81\"]");
    }

    private Answer importing(String... lines) {
        return ask("dryRun=false", lines);
    }

    private Answer ask(String query, String... lines) {
        return admin.post("/admin/products/import?" + query)
                .body(String.join("\n", lines))
                .header("Content-Type", "text/csv; charset=utf-8")
                .send();
    }

    private Answer read(String sku) {
        return admin.get("/admin/products/" + sku).send().is(200);
    }
}
