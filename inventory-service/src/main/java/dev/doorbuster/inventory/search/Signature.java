package dev.doorbuster.inventory.search;

import dev.doorbuster.inventory.search.SearchText.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Bloom filter of 256 bits, which rules out most products without reading their texts. The title "mug" sets a bit each
 * for "m", "mu" and "mug". The query "mu" sets the first two, so only a product that has both of them can match.
 */
final class Signature {
    static final int LONGS = 4;

    private long lowWords;
    private long highWords;
    private long skus;
    private long wholeSkus;
    private long filters;

    static Signature of(IndexedProduct product) {
        Signature signature = new Signature();
        signature.addWords(product.title());
        signature.addWords(product.optionValues());
        signature.addSku(product.sku());
        if (product.merchantSku() != null) {
            signature.addSku(product.merchantSku());
        }
        signature.addFilters(product.active(), product.group(), product.categories());
        return signature;
    }

    /** Adds every start of every word. A Chinese character or a sign counts as a word of its own, with three bits. */
    void addWords(String spaced) {
        int hash = 0;
        for (int i = 0; i < spaced.length(); ) {
            int next = spaced.codePointAt(i);
            i += Character.charCount(next);
            Kind kind = Kind.of(next);
            if (kind == Kind.LETTER || kind == Kind.DIGIT) {
                hash = mix(hash, next);
                addWord(hash);
            } else {
                hash = 0;
                addWord(mix(1, next));
                addWord(mix(2, next));
                addWord(mix(3, next));
            }
        }
    }

    private void addWord(int hash) {
        if (hash < 0) {
            highWords |= bit(hash);
        } else {
            lowWords |= bit(hash);
        }
    }

    /** Adds the SKU and every start of it. The first has four bits, or a query of one character would pass too often. */
    void addSku(String folded) {
        int hash = 0;
        for (int i = 0; i < folded.length(); i++) {
            hash = mix(hash, folded.charAt(i));
            skus |= i > 0 ? bit(hash) : bit(hash) | bit(mix(hash, -1)) | bit(mix(hash, -2)) | bit(mix(hash, -3));
        }
        wholeSkus |= bit(mix(hash, -4)) | bit(mix(hash, -5)) | bit(mix(hash, -6));
    }

    void addFilters(@Nullable Boolean active, @Nullable String group, List<String> categories) {
        if (active != null) {
            filters |= active ? 1 : 2;
        }
        if (group != null) {
            addName(group);
        }
        categories.forEach(this::addName);
    }

    /** The two lowest bits are kept for {@code active}. */
    private void addName(String name) {
        filters |= (bit(mix(1, name.hashCode())) | bit(mix(2, name.hashCode()))) << 2;
    }

    private static int mix(int hash, int next) {
        int product = (hash * 31 + next) * 0x9E3779B1;
        return (product ^ (product >>> 15)) * 0x85EBCA6B;
    }

    private static long bit(int hash) {
        return 1L << ((hash >>> 25) & 63);
    }

    void copyTo(long[] signatures, int slot) {
        System.arraycopy(
                new long[] {lowWords, highWords, skus | wholeSkus, filters}, 0, signatures, slot * LONGS, LONGS);
    }

    /** Taking this as a query's signature, tells whether the product in this slot can match. */
    boolean mayMatch(long[] signatures, int slot) {
        int at = slot * LONGS;
        return (filters & ~signatures[at + 3]) == 0
                && (((lowWords & ~signatures[at]) | (highWords & ~signatures[at + 1])) == 0
                        || (skus & ~signatures[at + 2]) == 0);
    }

    boolean mayBeSku(long[] signatures, int slot) {
        return ((skus | wholeSkus) & ~signatures[slot * LONGS + 2]) == 0;
    }
}
