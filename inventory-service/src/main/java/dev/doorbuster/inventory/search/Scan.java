package dev.doorbuster.inventory.search;

import dev.doorbuster.common.web.Page;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Answers one query. It walks through the index in the query's order until the page is full. So a common word needs only a
 * few steps, and for a rare one the signatures make each step cheap.
 */
final class Scan {
    /** MySQL is asked for the stock of a page's variants. So a page ends early once its groups have this many. */
    private static final int MOST_VARIANTS = 2_000;

    private final ProductIndex index;
    private final long[] signatures;
    private final ProductQuery query;
    private final List<Hit> hits = new ArrayList<>();
    /** The slots of the groups that the walk has met, and the slot in whose place each of those groups is listed. */
    private final BitSet met = new BitSet();

    private final BitSet leaders = new BitSet();
    private int variantCount;
    private boolean more;

    private Scan(ProductIndex index, ProductQuery query) {
        this.index = index;
        this.signatures = index.signatures();
        this.query = query;
    }

    static Page<Hit> of(ProductIndex index, ProductQuery query) {
        Scan scan = new Scan(index, query);
        if (query.sort == ProductSort.NEWEST
                && !query.words.isEmpty()
                && (query.after == null || query.after.exactSku())) {
            scan.walk(true);
        }
        scan.walk(false);
        return new Page<>(
                scan.hits, scan.more ? scan.hits.get(scan.hits.size() - 1).cursor() : null);
    }

    /** Adds either the products whose SKU was typed, or the others. */
    private void walk(boolean exactSkus) {
        int[] order = index.ascending(query.sort.key);
        int step = query.sort.descending ? -1 : 1;
        for (int i = start(order, exactSkus); i >= 0 && i < order.length && !more; i += step) {
            int slot = order[i];
            boolean wanted = !exactSkus
                    || (query.signature.mayBeSku(signatures, slot) && query.words.isSkuOf(index.product(slot)));
            if (wanted && (!met.get(slot) || leaders.get(slot)) && matches(slot)) {
                Position position = query.sort.of(index.product(slot), query.words);
                if (position.exactSku() == exactSkus && (!isVariant(slot) || leadsItsGroup(slot))) {
                    add(slot, position);
                }
            }
        }
    }

    private int start(int[] order, boolean exactSkus) {
        Position after = query.after;
        if (after == null || after.exactSku() != exactSkus) {
            return query.sort.descending ? order.length - 1 : 0;
        }
        return query.sort.descending
                ? ProductIndex.countWhile(order, slot -> query.sort.key.compare(index.product(slot), after) < 0) - 1
                : ProductIndex.countWhile(order, slot -> query.sort.key.compare(index.product(slot), after) <= 0);
    }

    private boolean matches(int slot) {
        return query.signature.mayMatch(signatures, slot) && query.matches(index.product(slot));
    }

    private boolean isVariant(int slot) {
        return query.grouped && index.product(slot).group() != null;
    }

    /** A group takes the place of its cheapest, oldest or alphabetically first matching product, or of an exact SKU. */
    private boolean leadsItsGroup(int slot) {
        if (!met.get(slot)) {
            int leader = slot;
            for (int other = index.nextInGroup(slot); other != slot; other = index.nextInGroup(other)) {
                met.set(other);
                if (isBefore(index.product(other), index.product(leader)) && matches(other)) {
                    leader = other;
                }
            }
            met.set(slot);
            leaders.set(leader);
        }
        return leaders.get(slot);
    }

    private boolean isBefore(IndexedProduct a, IndexedProduct b) {
        boolean exact = query.sort.putsFirst(a, query.words);
        return exact == query.sort.putsFirst(b, query.words) ? query.sort.key.compare(a, b) < 0 : exact;
    }

    private void add(int slot, Position position) {
        more = hits.size() == query.limit || variantCount >= MOST_VARIANTS;
        if (!more) {
            String cursor = position.cursor(query.sort);
            hits.add(isVariant(slot) ? hitOfGroup(slot, cursor) : new Hit(position.seq(), null, cursor));
        }
    }

    /** A group is shown by its product with the most merit. Of equals, the cheapest and then the oldest is taken. */
    private Hit hitOfGroup(int leader, String cursor) {
        List<IndexedProduct> members = new ArrayList<>();
        long lowest = Long.MAX_VALUE;
        long highest = 0;
        int slot = leader;
        do {
            if (matches(slot)) {
                members.add(index.product(slot));
                lowest = Math.min(lowest, index.product(slot).price());
                highest = Math.max(highest, index.product(slot).price());
            }
            slot = index.nextInGroup(slot);
        } while (slot != leader);
        variantCount += members.size();
        IndexedProduct shown = Collections.min(
                members,
                Comparator.comparingInt((IndexedProduct member) -> -merit(member))
                        .thenComparing(ProductSort.Key.PRICE));
        List<Long> seqs =
                members.stream().limit(MOST_VARIANTS).map(IndexedProduct::seq).toList();
        return new Hit(shown.seq(), new Hit.Variants(members.size(), lowest, highest, seqs), cursor);
    }

    /** An exact SKU counts most, then being sold outside sales, and then a picture. */
    private int merit(IndexedProduct product) {
        return (query.words.isSkuOf(product) ? 4 : 0) + (product.saleOnly() ? 0 : 2) + (product.hasPicture() ? 1 : 0);
    }
}
