package dev.doorbuster.cart.pricing;

import dev.doorbuster.cart.pricing.Basket.Item;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the lines in the scopes of many promotions, at a cost that follows the matches and not the scopes' sizes. */
final class ScopeIndex {
    private final List<Promotion> promotions;
    private final Map<String, BitSet> bySku = new HashMap<>();
    private final Map<String, BitSet> byCategory = new HashMap<>();

    ScopeIndex(List<Promotion> promotions) {
        this.promotions = promotions;
        for (int i = 0; i < promotions.size(); i++) {
            note(i, promotions.get(i).skus, bySku);
            note(i, promotions.get(i).categories, byCategory);
        }
    }

    /** For each promotion, in their order, the indexes of the items that it covers. */
    BitSet[] match(Item[] items) {
        BitSet[] matches = new BitSet[promotions.size()];
        for (int i = 0; i < matches.length; i++) {
            matches[i] = new BitSet(items.length);
            if (promotions.get(i).coversEverything()) {
                matches[i].set(0, items.length);
            }
        }
        for (Item item : items) {
            mark(item, bySku.get(item.line().sku()), matches);
            mark(item, byCategory.get(item.line().category()), matches);
        }
        return matches;
    }

    private static void note(int position, Set<String> keys, Map<String, BitSet> index) {
        keys.forEach(key -> index.computeIfAbsent(key, absent -> new BitSet()).set(position));
    }

    private static void mark(Item item, @Nullable BitSet positions, BitSet[] matches) {
        if (positions != null) {
            for (int i = positions.nextSetBit(0); i >= 0; i = positions.nextSetBit(i + 1)) {
                matches[i].set(item.index());
            }
        }
    }
}
