package dev.doorbuster.inventory.search;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a page.
 *
 * @param seq the product to show
 * @param variants set if the product stands for its group
 * @param cursor starts a page after this entry
 */
public record Hit(long seq, @Nullable Variants variants, String cursor) {
    /** The matching products of a group. Of a huge group, {@code seqs} has only some. */
    public record Variants(int count, long lowestPrice, long highestPrice, List<Long> seqs) {}
}
