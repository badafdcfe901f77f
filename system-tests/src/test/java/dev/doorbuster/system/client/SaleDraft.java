package dev.doorbuster.system.client;

import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** A sale not yet created. Unless told otherwise it starts now, lasts an hour and has the API's defaults. */
public final class SaleDraft {
    private final Shop shop;
    private final List<Product> products;
    private final Map<String, Object> fields = new HashMap<>();
    private final String key = UUID.randomUUID().toString();
    private final int quantityEach;
    private int price = Sale.PRICE;

    SaleDraft(Shop shop, List<Product> products, int quantityEach) {
        this.shop = shop;
        this.products = products;
        this.quantityEach = quantityEach;
        fields.put("endsAt", Instant.now().plus(Duration.ofHours(1)).toString());
    }

    public SaleDraft limit(int unitsPerBuyer) {
        return with("perBuyerLimit", unitsPerBuyer);
    }

    public SaleDraft paymentWindowSeconds(int seconds) {
        return with("paymentWindowSeconds", seconds);
    }

    public SaleDraft price(int minorUnits) {
        price = minorUnits;
        return this;
    }

    public SaleDraft with(String field, Object value) {
        fields.put(field, value instanceof Instant ? value.toString() : value);
        return this;
    }

    public Request request() {
        fields.put(
                "items",
                products.stream()
                        .map(product -> Map.of("sku", product.sku(), "price", price, "quantity", quantityEach))
                        .toList());
        return shop.admin().post("/admin/sales").key(key).json(fields);
    }

    public Sale create() {
        return createAt(shop.admin().host());
    }

    public Sale createAt(URI instance) {
        return shop.watch(new Sale(
                request().at(instance).send().is(201).text("id"), products, shop.admin(), new ConcurrentHashMap<>()));
    }
}
