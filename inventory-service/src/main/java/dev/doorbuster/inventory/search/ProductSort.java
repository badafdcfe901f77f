package dev.doorbuster.inventory.search;

import dev.doorbuster.common.problem.Problem;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The orders of a list of products. Products that tie are ordered by age, so that each has a place of its own. */
enum ProductSort {
    NEWEST(Key.AGE, true),
    OLDEST(Key.AGE, false),
    CHEAPEST(Key.PRICE, false),
    DEAREST(Key.PRICE, true),
    A_TO_Z(Key.TITLE, false),
    Z_TO_A(Key.TITLE, true);

    final Key key;
    final boolean descending;

    ProductSort(Key key, boolean descending) {
        this.key = key;
        this.descending = descending;
    }

    /** What a product and a cursor are compared by. */
    interface Sortable {
        long seq();

        long price();

        String title();
    }

    /** Each of these orders ascends. */
    enum Key implements Comparator<Sortable> {
        AGE,
        PRICE,
        TITLE;

        @Override
        public int compare(Sortable a, Sortable b) {
            int byKey = this == TITLE
                    ? a.title().compareTo(b.title())
                    : this == PRICE ? Long.compare(a.price(), b.price()) : 0;
            return byKey != 0 ? byKey : Long.compare(a.seq(), b.seq());
        }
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
    boolean putsFirst(IndexedProduct product, Words words) {
        return this == NEWEST && words.isSkuOf(product);
    }

    Position of(IndexedProduct product, Words words) {
        return new Position(
                putsFirst(product, words), product.price(), key == Key.TITLE ? product.title() : "", product.seq());
    }
}
