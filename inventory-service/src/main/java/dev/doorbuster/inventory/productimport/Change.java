package dev.doorbuster.inventory.productimport;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.inventory.productfile.ProductRow;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One entry of an answer's {@code changes}. Prices are in minor units, and {@code stock} counts all unsold units. */
record Change(int line, String sku, Action action, Map<String, Values> fields) {
    enum Action {
        CREATED,
        UPDATED
    }

    record Values(
            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            Object from,

            Object to) {}

    static Change of(ProductRow row, @Nullable Product before, Product after, long unsold, long delta) {
        Map<String, @Nullable Object> old = before == null ? Map.of() : values(before, unsold);
        Map<String, Values> fields = new LinkedHashMap<>();
        values(after, unsold + delta).forEach((field, value) -> {
            if (value != null && !value.equals(old.get(field))) {
                fields.put(field, new Values(old.get(field), value));
            }
        });
        // With one category before and after, the list would only repeat it.
        if (after.moreCategories() == null && (before == null || before.moreCategories() == null)) {
            fields.remove("categories");
        }
        return new Change(row.line(), row.sku(), before == null ? Action.CREATED : Action.UPDATED, fields);
    }

    private static Map<String, @Nullable Object> values(Product product, long unsold) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put("title", product.title());
        values.put("options", product.variantOptions() == null ? null : optionsOf(product));
        values.put("price", product.price());
        values.put("description", product.description());
        values.put("imageUrl", product.imageUrl());
        values.put("category", product.category());
        values.put("categories", product.category() == null ? null : String.join(" | ", product.categories()));
        values.put("group", product.variantGroup());
        values.put("merchantSku", product.merchantSku());
        values.put("active", product.active());
        values.put("saleOnly", product.saleOnly());
        values.put("shippingProfile", product.shippingProfile());
        values.put("perBuyerLimit", product.perBuyerLimit());
        values.put("stock", unsold);
        return values;
    }

    /** For example {@code Size: L, Color: Blue}. */
    private static String optionsOf(Product product) {
        return product.options().entrySet().stream()
                .map(option -> option.getKey() + ": " + option.getValue())
                .collect(Collectors.joining(", "));
    }
}
