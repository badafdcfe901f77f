package dev.doorbuster.system.client;

import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** A product, as its admin sees it. */
public record Product(String sku, Caller admin) {
    public static final int LIST_PRICE = 5000;

    public record Stock(long total, long available, long allocated, long held, long sold) {}

    public Request saving(String title) {
        return admin.put("/admin/products/" + sku).json(Map.of("title", title, "price", LIST_PRICE));
    }

    /** Saves it with one field other than at its creation. */
    public void change(String field, Object value) {
        saving("Sneaker")
                .with(field, JsonMapper.shared().writeValueAsString(value))
                .send()
                .is(200);
    }

    public Request adjustment(int delta) {
        return admin.post("/admin/products/" + sku + "/adjustments")
                .newKey()
                .json(Map.of("delta", delta, "reason", "stocktake"));
    }

    public Request movements() {
        return admin.get("/admin/products/" + sku + "/movements");
    }

    public Stock stock() {
        Answer stock = admin.get("/admin/products/" + sku + "/stock").send().is(200);
        return new Stock(
                stock.number("total"),
                stock.number("available"),
                stock.number("allocated"),
                stock.number("held"),
                stock.number("sold"));
    }
}
