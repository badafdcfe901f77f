package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.ledger.Stock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a file would change. It is worked out without locks, and a dry run goes no further. */
final class ImportPlan {
    static final int PREVIEWED = 100;

    final List<ProductRow> created = new ArrayList<>();
    /** The rows that change a text, a flag or the price of an existing product. */
    final List<ProductRow> edited = new ArrayList<>();
    /** The rows that change the stock of an existing product. */
    final List<ProductRow> stockChanged = new ArrayList<>();

    final List<Change> preview = new ArrayList<>();
    int updated;

    void add(ProductRow row, @Nullable Product before, Stock counts, ImportErrors errors) {
        if (before == null && (row.title() == null || row.price() == null)) {
            String missing = row.title() != null ? "price" : row.price() != null ? "title" : "title and a price";
            errors.add(
                    row.line(), "There is no product %s yet, and a new one needs a %s.".formatted(row.sku(), missing));
            return;
        }
        Product after = before == null ? row.asNew() : row.applyTo(before);
        long delta = row.delta(counts, errors);
        if (after.equals(before) && delta == 0) {
            return;
        }
        if (before == null) {
            created.add(row);
        } else {
            updated++;
            if (!after.equals(before)) {
                edited.add(row);
            }
            if (delta != 0) {
                stockChanged.add(row);
            }
        }
        if (preview.size() < PREVIEWED) {
            preview.add(Change.of(row, before, after, ProductRow.unsold(counts), delta));
        }
    }

    /** The SKUs to remove from the cache of the cart service. It also caches that a SKU is unknown, so new ones count. */
    List<String> skusCachedByCarts() {
        return Stream.concat(edited.stream(), created.stream())
                .map(ProductRow::sku)
                .toList();
    }
}
