package dev.doorbuster.inventory.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The products at one moment, newest first. It never changes, so any number of searches can read it without a lock. */
final class ProductIndex {
    private static final Comparator<IndexedProduct> NEWEST_FIRST = (a, b) -> Long.compare(b.seq(), a.seq());

    private final List<IndexedProduct> products;
    private final long bytes;
    private final boolean complete;
    private final Map<List<Boolean>, List<Category>> categories = new ConcurrentHashMap<>();

    /**
     * Takes over the list.
     *
     * @param bytes about how much of the heap the products take
     * @param complete false if older products were left out for lack of room
     */
    ProductIndex(List<IndexedProduct> newestFirst, long bytes, boolean complete) {
        this.products = newestFirst;
        this.bytes = bytes;
        this.complete = complete;
    }

    List<IndexedProduct> products() {
        return products;
    }

    long bytes() {
        return bytes;
    }

    boolean complete() {
        return complete;
    }

    /** Returns a copy with these products added or replaced. A replaced product's bytes are still counted. */
    ProductIndex with(ProductIndex changed) {
        if (changed.products.isEmpty()) {
            return this;
        }
        List<IndexedProduct> merged = new ArrayList<>(products.size() + changed.products.size());
        int copied = 0;
        for (IndexedProduct product : changed.products) {
            int found = Collections.binarySearch(products, product, NEWEST_FIRST);
            int place = found < 0 ? -found - 1 : found;
            merged.addAll(products.subList(copied, place));
            merged.add(product);
            copied = found < 0 ? place : place + 1;
        }
        merged.addAll(products.subList(copied, products.size()));
        return new ProductIndex(merged, bytes + changed.bytes, complete);
    }

    List<Category> categories(boolean onlyActive, boolean grouped) {
        return categories.computeIfAbsent(
                List.of(onlyActive, grouped), kind -> Category.largest(products, onlyActive, grouped));
    }
}
