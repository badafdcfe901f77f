package dev.doorbuster.cart.pricing;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A selected line. A cart has at most 200, of distinct SKUs and up to 999 units, so its sum fits a {@code long}.
 *
 * @param category the first of its product's categories
 * @param moreCategories those after the first
 */
public record Line(String sku, @Nullable String category, int quantity, long unitPrice, List<String> moreCategories) {
    /** The line of a product with at most one category. */
    public Line(String sku, @Nullable String category, int quantity, long unitPrice) {
        this(sku, category, quantity, unitPrice, List.of());
    }
}
