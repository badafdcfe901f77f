package dev.doorbuster.inventory.importing;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.doorbuster.common.ledger.Product;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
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
        Map<Column, Object> old = before == null ? Map.of() : values(before, unsold);
        Map<String, Values> fields = new LinkedHashMap<>();
        values(after, unsold + delta).forEach((column, value) -> {
            if (value != null && !value.equals(old.get(column))) {
                fields.put(column.field, new Values(old.get(column), value));
            }
        });
        return new Change(row.line(), row.sku(), before == null ? Action.CREATED : Action.UPDATED, fields);
    }

    private static Map<Column, Object> values(Product product, long unsold) {
        Map<Column, Object> values = new EnumMap<>(Column.class);
        values.put(Column.TITLE, product.title());
        values.put(Column.PRICE, product.price());
        values.put(Column.DESCRIPTION, product.description());
        values.put(Column.IMAGE_URL, product.imageUrl());
        values.put(Column.CATEGORIES, product.category());
        values.put(Column.ACTIVE, product.active());
        values.put(Column.SALE_ONLY, product.saleOnly());
        values.put(Column.STOCK, unsold);
        return values;
    }
}
