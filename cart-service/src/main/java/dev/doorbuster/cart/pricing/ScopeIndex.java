package dev.doorbuster.cart.pricing;

import dev.doorbuster.cart.pricing.CartBalance.LineBalance;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the lines in the scopes of many promotions, at a cost that follows the matches and not the scopes' sizes. */
final class ScopeIndex {
    private final int size;
    private final int[] unscoped;
    private final Map<String, int[]> bySku;
    private final Map<String, int[]> byCategory;

    ScopeIndex(List<Promotion> promotions) {
        size = promotions.size();
        unscoped = IntStream.range(0, size)
                .filter(i -> promotions.get(i).coversEverything())
                .toArray();
        bySku = positions(promotions, promotion -> promotion.skus);
        byCategory = positions(promotions, promotion -> promotion.categories);
    }

    /** For each promotion, in their order, the indexes of the items that it covers. */
    BitSet[] match(LineBalance[] items) {
        long[][] bits = new long[size][];
        Arrays.setAll(bits, i -> new long[items.length / Long.SIZE + 1]);
        for (LineBalance item : items) {
            mark(item.index(), bySku.get(item.line().sku()), bits);
            mark(item.index(), byCategory.get(item.line().category()), bits);
        }
        BitSet[] matches = new BitSet[size];
        Arrays.setAll(matches, i -> BitSet.valueOf(bits[i]));
        for (int position : unscoped) {
            matches[position].set(0, items.length);
        }
        return matches;
    }

    private static void mark(int item, int @Nullable [] positions, long[][] bits) {
        if (positions != null) {
            for (int position : positions) {
                bits[position][item / Long.SIZE] |= 1L << (item % Long.SIZE);
            }
        }
    }

    private static Map<String, int[]> positions(List<Promotion> promotions, Function<Promotion, Set<String>> keys) {
        Map<String, IntStream.Builder> found = new HashMap<>();
        for (int i = 0; i < promotions.size(); i++) {
            for (String key : keys.apply(promotions.get(i))) {
                found.computeIfAbsent(key, absent -> IntStream.builder()).add(i);
            }
        }
        Map<String, int[]> index = new HashMap<>();
        found.forEach((key, positions) -> index.put(key, positions.build().toArray()));
        return index;
    }
}
