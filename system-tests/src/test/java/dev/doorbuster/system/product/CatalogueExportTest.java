package dev.doorbuster.system.product;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.ExtraInstance;
import dev.doorbuster.system.harness.Mysql;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.JsonNode;

/** Whatever can be saved must come back from an export. {@code -Droundtrip.seed=17} tries other random products. */
class CatalogueExportTest extends ShopTest {
    private static final long SEED = Long.getLong("roundtrip.seed", 1);
    /** More than the export reads with one query. */
    private static final int PRODUCTS = 220;

    private static final List<String> SKUS =
            List.of("00123", "123", "1E5", "-1", "MAR1", "3-10", "TRUE", "1.10", "sku", "12345678901234567890");
    private static final List<Long> PRICES = List.of(0L, 1L, 1000L, 1234L, 12_345L, 1_234_567L, 999_999_999_999L);
    /** A tilde separates the pieces of which the texts are made. */
    private static final List<String> PIECES =
            List.of(("a~Mug~ ~\t~\n~\r\n~\r~\0~\u00A0~\u200B~\uFEFF~\uFFFD~\u2028~e\u0301~é~鞋~👟"
                            + "~=1+1~=\"1\"~+~-~@~#N/A~'~\"~\\~,~;~;=~;'=~|~ | ~:~=~/~>~[~]~{~}~[\"a\"]~\"a\"~{\"a\":\"b\"}"
                            + "~<b>~</b>~<p>a</p>~&amp;~\\n~007~1E+5~1,5~TRUE~null~Default Title~Uncategorized")
                    .split("~", -1));

    private final Random random = new Random(SEED);

    @ParameterizedTest
    @ValueSource(strings = {"USD", "JPY", "KWD"})
    void anExportImportsBackUnchanged(String currency) throws IOException {
        random.setSeed(SEED + currency.hashCode());
        String url = Mysql.urlOfNewDatabase("export");
        JdbcTemplate mysql = new JdbcTemplate(Mysql.dataSource(url));
        try (ExtraInstance inventory = ExtraInstance.of("inventory", settings -> {
            settings.put("DOORBUSTER_MYSQL_URL", url);
            settings.put("DOORBUSTER_CURRENCY", currency);
        })) {
            Caller owner = admin.at(inventory.awaitReady());
            empty(mysql);
            importing(owner, export(owner).send().is(200).body()).has("unchanged", 0);
            fill(owner);
            List<JsonNode> saved = owner.get("/admin/products").items();

            for (char delimiter : new char[] {',', ';'}) {
                String file = export(owner)
                        .query("separator=" + (delimiter == ',' ? "comma" : "semicolon"))
                        .send()
                        .is(200)
                        .body();

                assertThat(cells(file, delimiter)).noneMatch(cell -> cell.matches("(?s)\\s*[=+@-].*|00123|1E5"));
                Answer again = importing(owner, file);
                assertThat(again.json().get("changes")).isEmpty();
                assertThat(again.json().get("warnings")).isEmpty();
                again.has("unchanged", PRODUCTS);

                empty(mysql);
                importing(owner, file).has("created", PRODUCTS);
                List<JsonNode> imported = owner.get("/admin/products").items();
                assertThat(imported).hasSize(PRODUCTS);
                // The texts are compared, because the order of a product's options matters.
                for (int index = 0; index < PRODUCTS; index++) {
                    assertThat(imported.get(index)).hasToString(withoutEmptyTexts(saved.get(index)));
                }
            }
        }
    }

    @Test
    void theExportComesThroughTheGatewayAndCountsUnitsInSales() {
        Product product = shop.product(100);
        shop.saleOf(80, List.of(product)).create();

        Answer file = export(admin).send().is(200);

        assertThat(file.header("Content-Disposition")).contains("products.csv");
        assertThat(file.body()).contains(product.sku() + ",,Sneaker,50.00,100,");
        export(admin).query("category=Hats").send().isInvalid("category");
        export(admin).query("separator=tab").send().isInvalid("separator");
        export(ann).send().is(403);
        export(admin)
                .header("Accept", "application/json, text/csv;q=0.5")
                .send()
                .has("items/0/currency", "USD");
    }

    private void fill(Caller owner) {
        for (int saved = 0; saved < PRODUCTS; ) {
            Product product = new Product(saved < SKUS.size() ? SKUS.get(saved) : "p" + saved, owner);
            Answer answer = product.saving("").json(draft()).sendUnchecked();
            // Some random texts are blank where that is not allowed.
            if (answer.status() != 400) {
                answer.is(201);
                saved++;
                if (random.nextInt(4) == 0) {
                    product.adjustment(1 + random.nextInt(5000)).send().is(200);
                }
            }
        }
    }

    private Map<String, Object> draft() {
        Map<String, Object> draft =
                new HashMap<>(Map.of("title", text(), "price", PRICES.get(random.nextInt(PRICES.size()))));
        sometimes(draft, "description", () -> random.nextInt(10) == 0 ? "" : text());
        sometimes(draft, "imageUrl", () -> "/" + text());
        sometimes(draft, "category", () -> random.nextInt(10) == 0 ? "" : text());
        sometimes(draft, "categories", () -> texts().toList());
        sometimes(draft, "group", this::text);
        sometimes(
                draft,
                "options",
                () -> texts().distinct()
                        .collect(Collectors.toMap(
                                name -> name, name -> visibleText(), (a, b) -> a, LinkedHashMap::new)));
        sometimes(draft, "merchantSku", this::text);
        sometimes(draft, "active", random::nextBoolean);
        sometimes(draft, "saleOnly", random::nextBoolean);
        sometimes(draft, "perBuyerLimit", () -> 1 + random.nextInt(5000));
        return draft;
    }

    private void sometimes(Map<String, Object> draft, String field, Supplier<Object> value) {
        if (random.nextBoolean()) {
            draft.put(field, value.get());
        }
    }

    private Stream<String> texts() {
        return Stream.generate(this::visibleText).limit(1 + random.nextInt(3));
    }

    private String visibleText() {
        String text = text();
        return text.matches("(?s).*[\\p{L}\\p{N}\\p{P}\\p{S}].*") ? text : visibleText();
    }

    private String text() {
        return Stream.generate(() -> PIECES.get(random.nextInt(PIECES.size())))
                .limit(1 + random.nextInt(4))
                .collect(Collectors.joining());
    }

    /** An empty description or category is an empty cell, which gives a product without one. */
    private static String withoutEmptyTexts(JsonNode product) {
        return product.toString().replaceAll("\"(description|category)\":\"\",", "");
    }

    private static List<String> cells(String file, char delimiter) throws IOException {
        try (CSVParser parser = CSVParser.parse(
                file, CSVFormat.EXCEL.builder().setDelimiter(delimiter).get())) {
            return parser.stream().flatMap(row -> row.stream()).toList();
        }
    }

    private static void empty(JdbcTemplate mysql) {
        List.of("stock_movements", "stock", "products").forEach(table -> mysql.update("DELETE FROM " + table));
    }

    private static Request export(Caller caller) {
        return caller.get("/admin/products").header("Accept", "text/csv");
    }

    private static Answer importing(Caller owner, String file) {
        return owner.post("/admin/products/import")
                .body(file)
                .header("Content-Type", "text/csv")
                .send()
                .is(200);
    }
}
