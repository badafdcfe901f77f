package dev.doorbuster.system.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/** A promotion not yet created. It is always scoped to products of its own test, since all tests share one shop. */
public final class PromotionDraft {
    private final Shop shop;
    private final Map<String, Object> fields = new HashMap<>();
    private final String key = UUID.randomUUID().toString();

    PromotionDraft(Shop shop, String type, List<Product> scope) {
        assertThat(scope).as("the scope").isNotEmpty();
        this.shop = shop;
        fields.putAll(Map.of(
                "name",
                "Offer",
                "type",
                type,
                "skus",
                scope.stream().map(Product::sku).toList()));
    }

    public PromotionDraft coupon() {
        return with("code", Caller.unique("code").toUpperCase(Locale.ROOT));
    }

    public PromotionDraft with(String field, Object value) {
        fields.put(field, value instanceof Instant ? value.toString() : value);
        return this;
    }

    public Request request() {
        return shop.admin().post("/admin/promotions").key(key).json(fields);
    }

    public Promotion create() {
        return shop.watch(new Promotion(
                request().send().is(201).text("id"), (String) fields.getOrDefault("code", ""), shop.admin()));
    }
}
