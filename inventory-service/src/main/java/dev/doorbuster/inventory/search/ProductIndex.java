package dev.doorbuster.inventory.search;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The products at one moment, in each order that a list can have. A product is named by its slot, which is its place in
 * an array. An index never changes, so searches read it without a lock.
 */
final class ProductIndex {
    static final ProductIndex EMPTY = new ProductIndex(new IndexedProduct[0], new long[0], new int[0], Map.of());

    private final IndexedProduct[] products;
    private final long[] signatures;
    /** For each slot, the next of its group. The last of a group leads back to the first. */
    private final int[] nextInGroup;

    private final Map<ProductSort.Key, int[]> orders;
    private final Map<List<Boolean>, List<Category>> categories = new ConcurrentHashMap<>();

    private ProductIndex(
            IndexedProduct[] products, long[] signatures, int[] nextInGroup, Map<ProductSort.Key, int[]> orders) {
        this.products = products;
        this.signatures = signatures;
        this.nextInGroup = nextInGroup;
        this.orders = orders;
    }

    /** Returns a copy with these products added or replaced. */
    ProductIndex with(List<IndexedProduct> changed) {
        if (changed.isEmpty()) {
            return this;
        }
        int size = products.length;
        IndexedProduct[] all = Arrays.copyOf(products, size + changed.size());
        long[] allSignatures = Arrays.copyOf(signatures, all.length * Signature.LONGS);
        BitSet slots = new BitSet();
        boolean sameGroups = true;
        for (IndexedProduct product : changed) {
            int slot = slotOf(product.seq());
            sameGroups = sameGroups && slot >= 0 && Objects.equals(products[slot].group(), product.group());
            slot = slot >= 0 ? slot : size++;
            all[slot] = product;
            Signature.of(product).copyTo(allSignatures, slot);
            slots.set(slot);
        }
        IndexedProduct[] next = Arrays.copyOf(all, size);
        Map<ProductSort.Key, int[]> nextOrders = new EnumMap<>(ProductSort.Key.class);
        for (ProductSort.Key key : ProductSort.Key.values()) {
            nextOrders.put(key, reordered(ascending(key), slots, (a, b) -> key.compare(next[a], next[b])));
        }
        return new ProductIndex(next, allSignatures, sameGroups ? nextInGroup : linkGroups(next), nextOrders);
    }

    /** Takes the changed slots out of the order, and puts each into its new place. */
    private static int[] reordered(int[] old, BitSet changed, Comparator<Integer> order) {
        int[] kept = IntStream.of(old).filter(slot -> !changed.get(slot)).toArray();
        int[] merged = new int[kept.length + changed.cardinality()];
        int copied = 0;
        int inserted = 0;
        for (Integer slot : changed.stream().boxed().sorted(order).toList()) {
            int place = countWhile(kept, other -> order.compare(other, slot) < 0);
            System.arraycopy(kept, copied, merged, copied + inserted, place - copied);
            merged[place + inserted++] = slot;
            copied = place;
        }
        System.arraycopy(kept, copied, merged, copied + inserted, kept.length - copied);
        return merged;
    }

    private static int[] linkGroups(IndexedProduct[] products) {
        int[] next = new int[products.length];
        Map<String, Integer> firsts = new HashMap<>();
        for (int slot = 0; slot < products.length; slot++) {
            String group = products[slot].group();
            Integer first = group == null ? null : firsts.putIfAbsent(group, slot);
            if (first == null) {
                next[slot] = slot;
            } else {
                next[slot] = next[first];
                next[first] = slot;
            }
        }
        return next;
    }

    /** A binary search: the condition must hold for the first slots, and for none after them. */
    static int countWhile(int[] slots, IntPredicate condition) {
        int low = 0;
        int high = slots.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (condition.test(slots[middle])) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int slotOf(long seq) {
        int[] byAge = ascending(ProductSort.Key.AGE);
        int place = countWhile(byAge, slot -> products[slot].seq() < seq);
        return place < byAge.length && products[byAge[place]].seq() == seq ? byAge[place] : -1;
    }

    int[] ascending(ProductSort.Key key) {
        return orders.getOrDefault(key, new int[0]);
    }

    IndexedProduct product(int slot) {
        return products[slot];
    }

    long[] signatures() {
        return signatures;
    }

    int nextInGroup(int slot) {
        return nextInGroup[slot];
    }

    long newestSeq() {
        return products.length == 0 ? 0 : products[ascending(ProductSort.Key.AGE)[products.length - 1]].seq();
    }

    List<IndexedProduct> products() {
        return Collections.unmodifiableList(Arrays.asList(products));
    }

    List<Category> categories(boolean onlyActive, boolean grouped) {
        return categories.computeIfAbsent(
                List.of(onlyActive, grouped), kind -> Category.largest(this, onlyActive, grouped));
    }
}
