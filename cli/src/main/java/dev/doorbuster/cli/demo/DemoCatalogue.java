package dev.doorbuster.cli.demo;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.traffic.AdminApi;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Reply;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Sends demo-stock.json through the public API. Every call has a fixed key, so a repeat adds nothing twice. */
record DemoCatalogue(AdminApi api) {
    private static final List<String> MONEY = List.of("price", "fee", "freeOver", "minSubtotal", "amount");
    private static final Duration SALES_LAST = Duration.ofDays(7);
    private static final int KEY_USED_WITH_ANOTHER_BODY = 422;

    JsonNode storefront() {
        return api.send(Call.get(Step.ADMIN, "/api/v1/storefront"));
    }

    void send() throws IOException {
        JsonNode demo = read(Currency.getInstance(storefront().path("currency").asString()));
        for (Map.Entry<String, JsonNode> entry : demo.path("shippingProfiles").properties()) {
            api.put("/shipping-profiles/" + entry.getKey(), fieldsOf(entry.getValue()));
        }
        for (Map.Entry<String, JsonNode> entry : demo.path("products").properties()) {
            ObjectNode product = (ObjectNode) entry.getValue();
            JsonNode units = product.remove("stock");
            String path = "/products/" + entry.getKey();
            api.put(path, fieldsOf(product));
            if (units != null) {
                postOnce(path + "/adjustments", "demo", Map.of("delta", units, "reason", "Demo stock"));
            }
        }
        for (Map.Entry<String, JsonNode> entry : demo.path("sales").properties()) {
            ObjectNode sale = (ObjectNode) entry.getValue();
            Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
            Instant start = now.plusSeconds(sale.remove("startsInSeconds").asLong());
            sale.put("startsAt", start.toString());
            sale.put("endsAt", start.plus(SALES_LAST).toString());
            if (sale.has("drawInSeconds")) {
                sale.put(
                        "drawAt",
                        start.plusSeconds(sale.remove("drawInSeconds").asLong()).toString());
            }
            if (sale.has("earlyAccess")) {
                sale.withObjectProperty("earlyAccess").put("from", now.toString());
            }
            postOnce("/sales", entry.getKey(), fieldsOf(sale));
        }
        for (Map.Entry<String, JsonNode> entry : demo.path("promotions").properties()) {
            postOnce("/promotions", entry.getKey(), fieldsOf(entry.getValue()));
        }
    }

    /** An earlier start may have used the key for a sale with other times. That counts as done. */
    private void postOnce(String path, String key, Map<String, ?> fields) {
        Call post = AdminApi.call("POST", path).key(key).json(fields);
        Reply reply = api.traffic().send(0, post.bearer(api.token())).join();
        if (!reply.ok() && reply.status() != KEY_USED_WITH_ANOTHER_BODY) {
            throw new Failure("POST " + post.path() + " failed: " + reply.describe());
        }
    }

    private static Map<String, JsonNode> fieldsOf(JsonNode object) {
        return JsonMapper.shared().convertValue(object, new TypeReference<LinkedHashMap<String, JsonNode>>() {});
    }

    /** The file's amounts are hundredths. In a currency without decimals, such as yen, 1900 stays 1900. */
    static JsonNode read(Currency currency) throws IOException {
        long factor = Math.round(Math.pow(10, Math.max(0, currency.getDefaultFractionDigits() - 2)));
        try (InputStream file = DemoCatalogue.class.getResourceAsStream("/demo-stock.json")) {
            JsonNode demo = JsonMapper.shared().readTree(file);
            for (String field : MONEY) {
                demo.findParents(field)
                        .forEach(owner -> ((ObjectNode) owner)
                                .put(field, owner.path(field).asLong() * factor));
            }
            return demo;
        }
    }
}
