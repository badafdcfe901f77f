package dev.doorbuster.cart.pricing;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.doorbuster.cart.pricing.CartBalance.LineBalance;
import dev.doorbuster.common.catalogue.ListSizes;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Remembers which promotions name a product, so that only the first cart with that product searches them all. */
final class ScopeIndex {
    private static final int MAX_BYTES = 8 << 20;

    private record Product(String sku, String category, List<String> moreCategories) {}

    /** @param namedBy the positions of the promotions that name the product or one of its categories */
    @SuppressWarnings("ArrayRecordComponent") // Entries are never compared, and the array is never changed.
    private record Entry(long skuHash, long[] categoryHashes, BitSet namedBy) {}

    private final List<Promotion> promotions;
    private final LoadingCache<Product, Entry> entries = Caffeine.newBuilder()
            .maximumWeight(MAX_BYTES)
            .weigher((Product product, Entry entry) -> 430
                    + 2 * product.category().length()
                    + ListSizes.heapBytes(product.moreCategories())
                    + entry.namedBy().size() / Byte.SIZE)
            .executor(Runnable::run)
            .build(this::search);

    ScopeIndex(List<Promotion> promotions) {
        this.promotions = promotions;
    }

    /** For each promotion, in their order, the indexes of the lines that it covers. */
    BitSet[] match(LineBalance[] items) {
        BitSet[] matches = new BitSet[promotions.size()];
        for (int i = 0; i < matches.length; i++) {
            matches[i] = new BitSet(items.length);
            matches[i].set(0, promotions.get(i).coversEverything() ? items.length : 0);
        }
        for (LineBalance item : items) {
            BitSet namedBy = entryOf(item.line()).namedBy();
            for (int i = namedBy.nextSetBit(0); i >= 0; i = namedBy.nextSetBit(i + 1)) {
                matches[i].set(item.index());
            }
        }
        return matches;
    }

    /** The same for one coupon. Coupons are not in the index, because a cart has few of them. */
    BitSet coveredBy(Promotion coupon, LineBalance[] items) {
        BitSet indexes = new BitSet(items.length);
        for (LineBalance item : items) {
            Entry entry = entryOf(item.line());
            indexes.set(
                    item.index(), coupon.coversEverything() || coupon.names(entry.skuHash(), entry.categoryHashes()));
        }
        return indexes;
    }

    private Entry entryOf(Line line) {
        return entries.get(
                new Product(line.sku(), Objects.requireNonNullElse(line.category(), ""), line.moreCategories()));
    }

    private Entry search(Product product) {
        long[] categoryHashes = Stream.concat(Stream.of(product.category()), product.moreCategories().stream())
                .mapToLong(NameSet::hash)
                .toArray();
        Entry entry = new Entry(NameSet.hash(product.sku()), categoryHashes, new BitSet());
        for (int i = 0; i < promotions.size(); i++) {
            entry.namedBy().set(i, promotions.get(i).names(entry.skuHash(), entry.categoryHashes()));
        }
        return entry;
    }
}
