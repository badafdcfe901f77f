package dev.doorbuster.inventory.search;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A category, and how many products it has. */
public record Category(String name, int count) {
    private static final int MOST_LISTED = 1_000;

    /** Returns the largest categories, by name. If {@code grouped}, a group counts once in each of its categories. */
    static List<Category> largest(List<IndexedProduct> products, boolean onlyActive, boolean grouped) {
        Map<String, int[]> counts = new HashMap<>();
        Map<String, List<String>> ofGroups = new HashMap<>();
        for (IndexedProduct product : products) {
            if (onlyActive && !product.active()) {
                continue;
            }
            if (grouped && product.group() != null) {
                ofGroups.merge(product.group(), product.categories(), Category::union);
            } else {
                tally(product.categories(), counts);
            }
        }
        ofGroups.values().forEach(names -> tally(names, counts));
        return counts.entrySet().stream()
                .filter(entry -> !entry.getKey().isBlank())
                .map(entry -> new Category(entry.getKey(), entry.getValue()[0]))
                .sorted(Comparator.comparingInt(Category::count).reversed().thenComparing(Category::name))
                .limit(MOST_LISTED)
                .sorted(Comparator.comparing(category -> SearchText.fold(category.name())))
                .toList();
    }

    private static void tally(List<String> names, Map<String, int[]> counts) {
        for (String name : names) {
            counts.computeIfAbsent(name, first -> new int[1])[0]++;
        }
    }

    private static List<String> union(List<String> some, List<String> others) {
        return some.containsAll(others)
                ? some
                : Stream.concat(some.stream(), others.stream()).distinct().toList();
    }
}
