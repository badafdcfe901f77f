package dev.doorbuster.inventory.product;

import dev.doorbuster.inventory.product.ProductList.Variant;
import dev.doorbuster.inventory.search.Hit;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * Sums up the matching products of a group, for its card in a list.
 *
 * @param titles the first and the last in sorted order; what both start with, all do
 */
record VariantSummary(int count, long lowestPrice, long highestPrice, boolean inStock, List<String> titles) {
    static VariantSummary of(Hit.Variants group, Map<Long, Variant> bySeq) {
        // A huge group is not read in full, so it is never called sold out.
        boolean inStock = group.count() > group.seqs().size();
        TreeSet<String> titles = new TreeSet<>();
        for (Long seq : group.seqs()) {
            Variant variant = bySeq.get(seq);
            if (variant != null) {
                inStock |= variant.inStock();
                titles.add(variant.title());
            }
        }
        return new VariantSummary(
                group.count(),
                group.lowestPrice(),
                group.highestPrice(),
                inStock,
                titles.isEmpty() ? List.of() : List.of(titles.first(), titles.last()));
    }
}
