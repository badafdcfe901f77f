package dev.doorbuster.system.product;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.TestStack;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Variants, categories and search through the routes. Which words match is tested in the inventory service's own tests. */
class ProductSearchTest extends ShopTest {
    /** Each test's titles, SKUs, groups and categories start with it, and $ stands for it. */
    private final String own = Caller.unique("own");

    @Test
    void groupOptionsAndCategoriesAreKeptAsGivenAndCoveredByTheTag() {
        Request save = saving("a", "Shirt", 1, """
                "group": "$", "options": {"Size": "L", "10": "x", "Colour": "蓝"}, "merchantSku": "货号 7/a",
                "category": "Sale", "categories": ["Shirts", "Sale", "Shirts"]""");
        String tag = save.send().is(201).header("ETag");

        Answer read = visitor.get("/products/" + own + "-a").send().is(200);
        read.has("group", own).has("category", "Sale").has("merchantSku", "货号 7/a");
        assertThat(read.json().get("categories")).hasToString("[\"Sale\",\"Shirts\"]");
        assertThat(read.json().get("options").propertyNames()).containsExactly("Size", "10", "Colour");
        for (Request other : List.of(
                save.withoutField("group"), save.with("options/Size", "\"M\""), save.with("categories", "[]"))) {
            other.header("If-Match", tag).send().is(200);
            save.header("If-Match", tag).send().is(412);
            save.send().is(200);
        }
    }

    @Test
    void badFieldsAreNamedAndNothingIsSaved() {
        Request save = saving("a", "Shirt", 1, "");
        String many = IntStream.range(0, 32).mapToObj(i -> "\"" + i + "\"").collect(Collectors.joining(",", "[", "]"));

        for (String options : List.of(
                "{\" \": \"L\"}",
                "{\"\": \"L\"}",
                "{\"Size\": null}",
                "{\"24\\\" a].b[\": \"\"}",
                "{\"Size\": 42}",
                "[]")) {
            save.with("options", options).send().isInvalid("options");
        }
        for (String categories : List.of("[null]", "[\" \"]", "\"Sale\"")) {
            save.with("categories", categories).send().isInvalid("categories");
        }
        save.with("categories", many).with("category", "\"more\"").send().isInvalid("categories");
        save.with("group", "\" \"").send().isInvalid("group");
        admin.get("/admin/products/" + own + "-a").send().isNotFound();
    }

    @Test
    void aSaveThatMayOnlyCreateLeavesAnExistingProductAlone() {
        saving("a", "First", 1, "").header("If-None-Match", "*").send().is(201);

        saving("a", "Second", 1, "").header("If-None-Match", "*").send().is(412);

        admin.get("/admin/products/" + own + "-a").send().has("title", own + " First");
    }

    @Test
    void wordsSkusAndFiltersFindWhatTheCallerMaySee() {
        save(
                "a",
                "Chambray shirt",
                300,
                "\"group\": \"$\", \"options\": {\"Size\": \"L\"}, \"categories\": [\"Wear\", \"$ 衬衫\"]");
        save(
                "ab",
                "Chambray shirt",
                100,
                "\"group\": \"$\", \"options\": {\"Size\": \"M\"}, \"merchantSku\": \"$ 货号/7\"");
        save("c", "apple iPhone15手机壳", 200, "");
        save("d", "Draft shirt", 50, "\"active\": false, \"group\": \"$\"");

        assertThat(found(visitor, "/products", "q=L chambray $")).containsExactly("a");
        assertThat(found(visitor, "/products", "q=$ 壳")).containsExactly("c");
        assertThat(found(visitor, "/products", "q=$-A")).containsExactly("a", "ab");
        assertThat(found(visitor, "/products", "q=$ 货号/7")).containsExactly("ab");
        assertThat(found(visitor, "/products", "q=$ %")).isEmpty();
        assertThat(found(visitor, "/products", "category=$ 衬衫")).containsExactly("a");
        assertThat(found(visitor, "/products", "category=$")).isEmpty();
        assertThat(found(visitor, "/products", "group=$", "sort=oldest", "active=false"))
                .containsExactly("a", "ab");
        assertThat(found(visitor, "/products", "q=$", "sort=price")).containsExactly("ab", "c", "a");
        assertThat(found(visitor, "/products", "q=$", "sort=title", "category="))
                .containsExactly("c", "a", "ab");
        assertThat(found(admin, "/admin/products", "q=$ shirt")).containsExactly("d", "ab", "a");
        assertThat(found(admin, "/admin/products", "q=$", "active=false")).containsExactly("d");
    }

    @Test
    void aGroupIsOneCardThatSumsUpItsMatchingProducts() {
        save("a", "Boots, 41", 100, "\"group\": \"$\", \"category\": \"$\"");
        save("b", "Boots, 42", 300, "\"group\": \"$\", \"category\": \"$\", \"imageUrl\": \"/b.png\"");
        save("c", "Boots, 43", 900, "\"group\": \"$\", \"category\": \"$\", \"active\": false");
        save("e", "Boots, 41", 100, "\"group\": \"$\", \"saleOnly\": true, \"imageUrl\": \"/e.png\"");
        save("d", "Laces", 200, "\"categories\": [\"Wear\", \"$\"]");
        Request cards = visitor.get("/products?grouped=true&sort=price&q=" + own);
        cards.send().has("items/0/variants/inStock", false);
        new Product(own + "-a", admin).adjustment(1).send();

        Answer page = cards.send().is(200);

        assertThat(each("sku", cards.items())).containsExactly(own + "-b", own + "-d");
        page.has("items/0/variants/count", 3)
                .has("items/0/variants/lowestPrice", 100)
                .has("items/0/variants/highestPrice", 300)
                .has("items/0/variants/inStock", true)
                .has("items/0/variants/titles/0", own + " Boots, 41")
                .has("items/0/variants/titles/1", own + " Boots, 42");
        assertThat(page.json().at("/items/1").has("variants")).isFalse();
        assertThat(count(visitor.get("/categories"))).isEqualTo(3);
        assertThat(count(visitor.get("/categories?grouped=true"))).isEqualTo(2);
        assertThat(count(admin.get("/admin/categories"))).isEqualTo(4);
    }

    @Test
    void everyInstanceFindsASaveAtOnce() {
        for (String word : List.of("first", "second", "third")) {
            saving("a", word, 1, "").send();
            for (int instance : List.of(0, 1)) {
                Caller there = admin.at(TestStack.instance("inventory", instance));
                assertThat(found(there, "/admin/products", "q=$ " + word)).containsExactly("a");
                assertThat(found(there, "/admin/products", "q=$ first")).hasSize(word.equals("first") ? 1 : 0);
            }
        }
    }

    @Test
    void aPageOfLongDescriptionsEndsEarlyAndLosesNothing() {
        String description = "\"description\": \"" + "x".repeat(10_000) + "\"";
        IntStream.range(0, 52).forEach(i -> save("n" + i, "Long", i, description));

        assertThat(admin.get("/admin/products?sort=price&q=" + own).pages(100))
                .map(List::size)
                .containsExactly(50, 2);
    }

    @Test
    void badParametersAreNamed() {
        save("a", "One", 1, "");
        save("b", "Two", 2, "");
        String ofPrice = visitor.get("/products?limit=1&sort=price").send().text("nextCursor");

        visitor.get("/products?sort=best").send().isInvalid("newest, oldest, price, -price, title, -title");
        visitor.get("/products?grouped=maybe").send().isInvalid("grouped");
        visitor.get("/products?q=" + "x".repeat(256)).send().isInvalid("255");
        for (String query :
                List.of("cursor=" + ofPrice, "sort=-price&cursor=" + ofPrice, "sort=price&cursor=7", "q=a&cursor=*")) {
            visitor.get("/products?" + query).send().isInvalid("cursor");
        }
    }

    private void save(String sku, String title, long price, String fields) {
        saving(sku, title, price, fields).send().is(201);
    }

    private Request saving(String sku, String title, long price, String fields) {
        String body =
                "{\"title\": \"$ %s\", \"price\": %d%s}".formatted(title, price, fields.isEmpty() ? "" : ", " + fields);
        return admin.put("/admin/products/" + own + "-" + sku).body(body.replace("$", own));
    }

    /** Reads a product a page, so that every cursor is tried. */
    private List<String> found(Caller caller, String path, String... parameters) {
        Request list = caller.get(path);
        for (String parameter : parameters) {
            list = list.query(
                    URLEncoder.encode(parameter.replace("$", own), UTF_8).replaceFirst("%3D", "="));
        }
        return list.pages(1).stream()
                .flatMap(List::stream)
                .map(item -> item.required("sku").asString().replace(own + "-", ""))
                .toList();
    }

    private int count(Request categories) {
        JsonNode items = categories.send().is(200).json().required("items");
        return items.valueStream()
                .filter(item -> item.required("name").asString().equals(own))
                .mapToInt(item -> item.required("count").asInt())
                .sum();
    }
}
