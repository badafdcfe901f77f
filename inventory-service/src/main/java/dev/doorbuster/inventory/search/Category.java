package dev.doorbuster.inventory.search;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A category, and how many products it has. */
public record Category(String name, int count) {
    private static final int MOST_LISTED = 1_000;

    /** Returns the largest categories, by name. If {@code grouped}, a group counts once in each of its categories. */
    static List<Category> largest(ProductIndex index, boolean onlyActive, boolean grouped) {
        Map<String, Tally> tallies = new HashMap<>();
        boolean[] counted = new boolean[index.products().size()];
        for (int first = 0; first < counted.length; first++) {
            for (int slot = first; !counted[slot]; slot = grouped ? index.nextInGroup(slot) : slot) {
                counted[slot] = true;
                IndexedProduct product = index.product(slot);
                List<String> names = product.active() || !onlyActive ? product.categories() : List.of();
                for (int i = 0; i < names.size(); i++) {
                    tallies.computeIfAbsent(names.get(i), name -> new Tally()).add(first);
                }
            }
        }
        return tallies.entrySet().stream()
                .filter(entry -> !entry.getKey().isBlank())
                .map(entry -> new Category(entry.getKey(), entry.getValue().count))
                .sorted(Comparator.comparingInt(Category::count).reversed().thenComparing(Category::name))
                .limit(MOST_LISTED)
                .sorted(Comparator.comparing(category -> SearchText.fold(category.name())))
                .toList();
    }

    private static final class Tally {
        private int count;
        private int lastCard = -1;

        /** The products of a group come one after another, with the same card, and count once. */
        void add(int card) {
            count += card == lastCard ? 0 : 1;
            lastCard = card;
        }
    }
}
