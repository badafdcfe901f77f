package dev.doorbuster.inventory.search;

import dev.doorbuster.common.problem.Problem;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The orders of a list of products. Products that tie are ordered by age, so that each has a place of its own. */
enum ProductSort implements Comparator<Position> {
    NEWEST(true),
    OLDEST(false),
    CHEAPEST(false),
    DEAREST(true),
    A_TO_Z(false),
    Z_TO_A(true);

    private final boolean descending;

    ProductSort(boolean descending) {
        this.descending = descending;
    }

    static ProductSort named(@Nullable String name) {
        return switch (name == null ? "newest" : name) {
            case "newest" -> NEWEST;
            case "oldest" -> OLDEST;
            case "price", "price_asc" -> CHEAPEST;
            case "-price", "price_desc" -> DEAREST;
            case "title" -> A_TO_Z;
            case "-title" -> Z_TO_A;
            default ->
                throw Problem.invalid("sort must be one of newest, oldest, price, -price, title, -title")
                        .raise();
        };
    }

    /** The default order starts with a product whose SKU is exactly what was typed. */
    Position of(IndexedProduct product, Words words) {
        return new Position(
                this == NEWEST && words.isSkuOf(product),
                this == CHEAPEST || this == DEAREST ? product.price() : 0,
                this == A_TO_Z || this == Z_TO_A ? product.title() : "",
                product.seq());
    }

    @Override
    public int compare(Position a, Position b) {
        if (a.exactSku() != b.exactSku()) {
            return a.exactSku() ? -1 : 1;
        }
        return descending ? b.compareTo(a) : a.compareTo(b);
    }
}
