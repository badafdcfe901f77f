package dev.doorbuster.system.product;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.ExtraInstance;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Sends edge values to the product, adjustment and import routes. A value that is accepted must be read back the same.
 * Any other must get a 400 that names its field. {@code -Droundtrip.seed=17} tries other random texts.
 */
class RoundTripTest extends ShopTest {
    private static final long SEED = Long.getLong("roundtrip.seed", 1);
    private static final int RANDOM_TEXTS = 8;
    private static final long HIGHEST_PRICE = 999_999_999_999L;
    private static final long MOST_UNITS = 1_000_000_000;

    private static final List<String> PIECES = List.of(
            "a",
            " ",
            "\0",
            "\t",
            "\n",
            "\r\n",
            "\u001A",
            "\u007F",
            "\u0085",
            "\u00A0",
            "\u2028",
            "\uFEFF",
            "\uFFFF",
            "é",
            "e\u0301",
            "鞋",
            "👟",
            "\uDBFF\uDFFF",
            "\"",
            "'",
            "\\",
            "%",
            "?",
            ",",
            ";",
            "#{x}",
            "${x}",
            "<b>");
    private static final List<String> NOT_WHOLE_NUMBERS =
            List.of("1.5", "1e400", "9223372036854775808", "-9223372036854775809", "\"1\"", "null", "true", "[]");

    private final Random random = new Random(SEED);
    private final Product product = shop.product(0);

    @ParameterizedTest
    @CsvSource({"title, 255, a", "description, 10000, a", "category, 128, a", "imageUrl, 2048, /a"})
    void aSavedTextIsReadBack(String field, int longest, String start) {
        for (String text : texts(start, longest)) {
            Answer answer = product.saving("Mug").with(field, json(text)).send();

            boolean spaceInUrl = field.equals("imageUrl") && text.matches("(?s).*\\s.*");
            if (text.length() > longest || !UTF_8.newEncoder().canEncode(text) || spaceInUrl) {
                answer.isInvalid(field);
            } else {
                answer.is(200).has(field, text);
                read(product).has(field, text);
            }
        }
    }

    @Test
    void aSavedPriceIsReadBack() {
        for (long price : List.of(0L, 1L, 1L << 31, 1L << 32, HIGHEST_PRICE)) {
            product.saving("Mug").with("price", String.valueOf(price)).send().is(200);
            read(product).has("price", price);
        }
        for (String price : invalidNumbers(-1, HIGHEST_PRICE + 1, Long.MAX_VALUE)) {
            product.saving("Mug").with("price", price).send().isInvalid("price");
        }
        read(product).has("price", HIGHEST_PRICE);
    }

    @Test
    void aProductIsFoundByAnySkuThatWasAccepted() {
        String longest = (Caller.unique("sku") + "._-".repeat(20)).substring(0, 64);
        for (String sku : List.of(longest, "." + Caller.unique(""), Caller.unique("0") + ".json")) {
            Product saved = new Product(sku, admin);
            saved.saving("Mug").send().is(201);
            read(saved).has("sku", sku);
            importing("title", sku, "Cup").send().is(200).has("updated", 1);
        }
        for (String sku : List.of(longest + "x", product.sku() + "%20", "%F0%9F%91%9F")) {
            new Product(sku, admin).saving("Mug").send().isInvalid("sku");
        }
        new Product(longest + "x", admin).adjustment(1).send().isNotFound();
    }

    @Test
    void anAdjustmentsReasonIsReadBack() {
        for (String reason : texts("a", 255)) {
            Answer answer = product.adjustment(1).with("reason", json(reason)).send();

            if (reason.length() > 255 || !UTF_8.newEncoder().canEncode(reason)) {
                answer.isInvalid("reason");
            } else {
                answer.is(200);
                product.movements().query("limit=1").send().has("items/0/reason", reason);
            }
        }
    }

    @Test
    void adjustmentsAddUpBeyondTheRangeOfAnInt() {
        long total = 0;
        for (long delta : List.of(MOST_UNITS, MOST_UNITS, MOST_UNITS, MOST_UNITS, 1L, -1L, -MOST_UNITS)) {
            total += delta;
            product.adjustment((int) delta).send().is(200).has("total", total);
            product.movements().query("limit=1").send().has("items/0/delta", delta);
        }
        for (String delta : invalidNumbers(0, MOST_UNITS + 1, -MOST_UNITS - 1, 1L << 32)) {
            product.adjustment(1).with("delta", delta).send().isInvalid("delta");
        }
        read(product).has("stock/available", total);

        importing("stock", product.sku(), "0").send().is(200).has("changes/0/fields/stock/from", total);
        product.movements().query("limit=1").send().has("items/0/delta", -total);
    }

    /** An import drops outer spaces, which the closing "z" keeps out of this test, and normalizes the rest. */
    @ParameterizedTest
    @CsvSource({"title, 255, a", "description, 10000, a", "category, 128, a", "imageUrl, 2048, /a"})
    void anImportedTextIsReadBack(String field, int longest, String start) {
        for (String text : texts(start, longest - 1)) {
            // A file in UTF-8 cannot hold half a surrogate pair.
            String cell = new String(text.getBytes(UTF_8), UTF_8) + "z";
            String stored = Normalizer.normalize(cell.replace("\r\n", "\n"), Normalizer.Form.NFC);
            Answer answer = importing(field, product.sku(), cell).send();

            if (stored.length() > longest || (field.equals("imageUrl") && stored.matches("(?s).*\\s.*"))) {
                answer.isInvalid("line 2: " + field);
            } else {
                answer.is(200);
                read(product).has(field, stored);
            }
        }
    }

    @Test
    void importedNumbersAreReadBack() {
        for (long price : List.of(0L, 1L, 1L << 32, HIGHEST_PRICE)) {
            importing("price", product.sku(), BigDecimal.valueOf(price, 2).toPlainString())
                    .send()
                    .is(200);
            read(product).has("price", price);
        }
        importing("stock", product.sku(), MOST_UNITS).send().is(200);
        importing("stockDelta", product.sku(), MOST_UNITS).send().is(200);

        for (String field : List.of("price", "stock", "stockDelta")) {
            for (String number :
                    List.of("10000000000", "-1000000001", "0.001", "1E+99", "1E-9", "9".repeat(65), "1\0" + 1)) {
                importing(field, product.sku(), number).send().isInvalid("line 2: " + field);
            }
        }
        read(product).has("price", HIGHEST_PRICE).has("stock/total", 2 * MOST_UNITS);
    }

    /** An instance that starts after the writes has nothing of them in memory, just as after a restart. */
    @Test
    void aNewlyStartedInstanceReadsTheSame() throws IOException {
        Map<Request, Answer> before = new LinkedHashMap<>();
        for (String text : texts("a", 128)) {
            if (text.length() > 128 || !UTF_8.newEncoder().canEncode(text)) {
                continue;
            }
            Product saved = new Product(Caller.unique("sku"), admin);
            saved.saving(text)
                    .with("price", String.valueOf(random.nextBoolean() ? HIGHEST_PRICE : 0))
                    .with("category", json(text))
                    .with("description", json(text.repeat(10_000 / text.length())))
                    .send()
                    .is(201);
            saved.adjustment((int) MOST_UNITS).with("reason", json(text)).send().is(200);
            importing("stockDelta", saved.sku(), MOST_UNITS).send().is(200);
            before.put(admin.get("/admin/products/" + saved.sku()), read(saved).has("title", text));
            before.put(saved.movements(), saved.movements().send().has("items/1/reason", text));
        }
        Request list = admin.get("/admin/products?limit=10");
        before.put(list, list.send().is(200));

        try (ExtraInstance inventory = ExtraInstance.of("inventory", settings -> {})) {
            URI started = inventory.awaitReady();
            before.forEach((request, answer) ->
                    assertThat(request.at(started).send().is(200).json()).isEqualTo(answer.json()));
        }
    }

    @Test
    void anUnknownCharsetIsNamed() {
        importing("title", product.sku(), "Mug")
                .header("Content-Type", "text/csv; charset=klingon")
                .send()
                .isInvalid("charset");
    }

    /** Fixed edge cases, then every piece in a seeded order, then seeded mixes of a few. */
    private List<String> texts(String start, int longest) {
        int room = longest - start.length();
        List<String> ends = new ArrayList<>(List.of(
                "",
                " ",
                "\0",
                "\uD83D",
                "\uDC5F\uD83D",
                "x".repeat(room),
                "x".repeat(room + 1),
                "鞋".repeat(room),
                "\0".repeat(room),
                "👟".repeat(room / 2),
                "👟".repeat(room / 2 + 1)));
        List<String> pieces = new ArrayList<>(PIECES);
        for (int i = 0; i < RANDOM_TEXTS; i++) {
            Collections.shuffle(pieces, random);
            ends.add(String.join("", i == 0 ? pieces : pieces.subList(0, 1 + random.nextInt(5))));
        }
        return ends.stream().map(end -> start + end).toList();
    }

    private static List<String> invalidNumbers(long... outOfRange) {
        List<String> numbers = new ArrayList<>(NOT_WHOLE_NUMBERS);
        for (long number : outOfRange) {
            numbers.add(String.valueOf(number));
        }
        return numbers;
    }

    /** Escapes every character, so that half a surrogate pair reaches the service as it is. */
    private static String json(String text) {
        return text.chars().mapToObj("\\u%04x"::formatted).collect(Collectors.joining("", "\"", "\""));
    }

    private Request importing(String column, String sku, Object cell) {
        return admin.post("/admin/products/import")
                .body("sku," + column + "\n" + sku + ",\"" + cell.toString().replace("\"", "\"\"") + "\"\n")
                .header("Content-Type", "text/csv; charset=utf-8");
    }

    private Answer read(Product saved) {
        return admin.get("/admin/products/" + saved.sku()).send().is(200);
    }
}
