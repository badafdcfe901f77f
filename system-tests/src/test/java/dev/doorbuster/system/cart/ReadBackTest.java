package dev.doorbuster.system.cart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.ExtraInstance;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Sends promotions and cart edits whose times, numbers and texts are at the edges of their ranges, or just beyond. Each
 * must be refused, or else read back as it was sent, also by an instance that starts afterwards with nothing in memory.
 * {@code -Dreadback.seed=7} tries other cases.
 */
class ReadBackTest extends ShopTest {
    private static final long MAX_AMOUNT = 999_999_999_999L;
    private static final List<String> CHARACTERS =
            List.of("a", "ß", "İ", "李", "😀", "\"", "\\", "'", "%", ",", " ", "\0", "\u2028", "\uffff", "${x}");
    private static final List<String> TIMES = List.of(
            "0000-01-01T00:00:00Z",
            "0000-01-01T00:00:00+00:01",
            "1969-12-31T23:59:59.999Z",
            "1970-01-01T00:00:00Z",
            "2016-12-31T23:59:60Z",
            "2038-01-19T03:14:08.123456789+18:00",
            "9999-12-31T23:59:59.999999999Z",
            "9999-12-31T23:59:59-05:00");

    private final Random random = new Random(Long.getLong("readback.seed", 1));
    private final List<Product> products =
            List.of(shop.product(5000, MAX_AMOUNT), shop.product(5000, 0), shop.product(5000, 1));
    private final Map<String, JsonNode> promotions = new LinkedHashMap<>();
    private final List<String> codes = new ArrayList<>();

    @AfterEach
    void deletePromotions() {
        promotions
                .keySet()
                .forEach(
                        id -> admin.request("DELETE", "/admin/promotions/" + id).sendUnchecked());
    }

    @Test
    void whatIsAcceptedReadsBackAlsoOnANewInstance() throws IOException {
        IntStream.range(0, 80).forEach(n -> sendPromotion(n));
        assertThat(promotions).as("accepted promotions").hasSizeBetween(10, 70);
        assertThat(codes).isNotEmpty();
        Map<Cart, JsonNode> carts = new HashMap<>();
        for (int n = 0; n < 4; n++) {
            String prefix = Caller.unique("b");
            Cart cart =
                    shop.cartOf(Caller.named(prefix + pick("李", "'", "\\", " ").repeat(128 - prefix.length())));
            carts.put(cart, edit(cart));
        }
        carts.keySet().forEach(Stores::evict);

        try (ExtraInstance started = ExtraInstance.of("cart", settings -> {})) {
            URI url = started.awaitReady();
            promotions.forEach((id, stored) -> assertThat(admin.at(url)
                            .get("/admin/promotions/" + id)
                            .send()
                            .is(200)
                            .json())
                    .isEqualTo(stored));
            carts.forEach((cart, priced) -> {
                assertThat(cart.at(url).read().json()).isEqualTo(priced);
                cart.at(url).checkout(priced.get("total").longValue()).succeeds();
            });
            // A coupon that the instance had been unable to load would be unknown to it.
            for (String code : codes) {
                Cart cart = shop.cartOf(Caller.buyer()).at(url);
                cart.entering(inPath(code)).send().is(200).has("coupons/0", code);
            }
        }
    }

    /** Every fifth promotion replaces the first one that was accepted, and is not a coupon. */
    private void sendPromotion(int n) {
        boolean replaces = n % 5 == 4 && !promotions.isEmpty();
        Map<String, Object> sent = promotion(!promotions.isEmpty() && !replaces);
        Request request = replaces
                ? admin.put(
                        "/admin/promotions/" + promotions.keySet().iterator().next())
                : admin.post("/admin/promotions").newKey();
        Answer answer = request.json(sent).sendUnchecked();
        assertThat(answer.outcome()).as("%s", answer).isIn("200", "201", "INVALID_REQUEST", "CODE_TAKEN");
        if (answer.status() < 300) {
            JsonNode stored = answer.json();
            promotions.put(answer.text("id"), stored);
            sent.forEach((field, value) -> assertThat(stored.get(field).toString())
                    .as("%s of %s", field, answer)
                    .isEqualTo(JsonMapper.shared().writeValueAsString(normalised(field, value))));
            if (stored.has("code")) {
                codes.add(answer.text("code"));
            }
        }
    }

    private Map<String, Object> promotion(boolean mayBeCoupon) {
        Map<String, Object> fields = new LinkedHashMap<>(pick(
                Map.of("type", "PERCENT_OFF", "percent", pick(0.01, 99.99, 100, 0.001), "maxDiscount", amount(1)),
                Map.of("type", "AMOUNT_OFF", "amount", amount(1)),
                Map.of("type", "AMOUNT_OFF", "amount", amount(1), "repeat", true, "minSubtotal", amount(1)),
                Map.of("type", "TIERED", "tiers", List.of(new Tier(amount(0), amount(1)))),
                Map.of("type", "BUY_X_GET_Y", "buy", edge(1, 1_000_000), "get", edge(1, 1_000_000))));
        fields.put("name", text(255));
        fields.put("skus", List.of(products.get(random.nextInt(3)).sku(), "Z".repeat((int) edge(1, 64))));
        sometimes(fields, "priority", edge(Integer.MIN_VALUE, Integer.MAX_VALUE));
        sometimes(fields, "categories", List.of(text(128)));
        sometimes(fields, "minSubtotal", amount(0));
        sometimes(fields, "group", text(128));
        sometimes(fields, "stop", random.nextBoolean());
        sometimes(fields, "maxUses", edge(100, Integer.MAX_VALUE));
        sometimes(fields, "maxUsesPerBuyer", edge(1, Integer.MAX_VALUE));
        sometimes(fields, "startsAt", TIMES.get(random.nextInt(TIMES.size())));
        sometimes(fields, "endsAt", TIMES.get(random.nextInt(TIMES.size())));
        if (mayBeCoupon && random.nextBoolean()) {
            // In upper case, ß becomes two letters, and ΐ three characters.
            String letter = pick("z", "ß", "ΐ", "李", "𐐨", "%", ".", " ", "+", "&");
            fields.put("code", random.nextInt(10) + letter.repeat(pick(1, 21, 31, 63, 64)));
        }
        return fields;
    }

    private record Tier(long minSubtotal, long amount) {}

    /** Edits the cart, compares it with what was accepted, and returns it with its prices. */
    private JsonNode edit(Cart cart) {
        Map<String, Integer> expected = new HashMap<>();
        for (int step = 0; step < 12; step++) {
            Product product = products.get(random.nextInt(3));
            int quantity = (int) edge(1, 999);
            boolean adds = random.nextBoolean();
            Answer answer = (adds ? cart.adding(quantity, product) : cart.changing(product, "quantity", quantity))
                    .sendUnchecked();
            assertThat(answer.status()).as("%s", answer).isIn(200, 400, 404);
            if (answer.status() == 200) {
                expected.merge(product.sku(), quantity, (old, sent) -> adds ? old + sent : sent);
            }
        }
        for (int step = 0; step < 3; step++) {
            cart.entering(inPath(codes.get(random.nextInt(codes.size()))))
                    .send()
                    .is(200);
        }
        Answer read = cart.read();
        assertThat(Cart.quantities(read)).isEqualTo(expected);
        return read.json();
    }

    private static Object normalised(String field, Object value) {
        return switch (field) {
            case "startsAt", "endsAt" ->
                OffsetDateTime.parse((String) value)
                        .toInstant()
                        .truncatedTo(ChronoUnit.MILLIS)
                        .toString();
            case "code" -> ((String) value).strip().toUpperCase(Locale.ROOT);
            default -> value;
        };
    }

    private static String inPath(String code) {
        return URLEncoder.encode(code, UTF_8).replace("+", "%20");
    }

    private void sometimes(Map<String, Object> fields, String field, Object value) {
        if (random.nextInt(4) == 0) {
            fields.put(field, value);
        }
    }

    private String text(int maxLength) {
        long length = edge(1, maxLength);
        StringBuilder text = new StringBuilder();
        while (text.length() < length) {
            String next = CHARACTERS.get(random.nextInt(CHARACTERS.size()));
            text.append(text.length() + next.length() <= length ? next : "x");
        }
        return text.toString();
    }

    private long amount(long min) {
        return edge(min, MAX_AMOUNT);
    }

    /** Usually the lowest or the highest value that is allowed, and sometimes one beyond it. */
    private long edge(long min, long max) {
        long beyond = random.nextInt(12) == 0 ? 1 : 0;
        return random.nextBoolean() ? min - beyond : max + beyond;
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
