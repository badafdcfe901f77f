package dev.doorbuster.common.ledger;

import dev.doorbuster.common.catalogue.StoredLists;
import java.util.Map;
import org.apache.ibatis.annotations.AutomapConstructor;
import org.jspecify.annotations.Nullable;

/**
 * One SKU of a sale. Title, article number, group, options, picture and list price are copies, so that no product edit
 * alters a running sale.
 *
 * @param stocked all units ever put into the sale
 * @param withdrawn taken out again by the shop
 * @param remaining in no stored order, and so still {@code allocated}
 * @param returned went back to the product on or after settling
 * @param variantOptions as JSON; see {@link #options()}
 */
public record SaleItem(
        String saleId,
        String sku,
        int ordinal,
        String title,
        @Nullable String imageUrl,
        long price,
        long listPrice,
        long stocked,
        long withdrawn,
        long remaining,
        long returned,
        @Nullable String merchantSku,
        @Nullable String variantGroup,
        @Nullable String variantOptions) {
    @AutomapConstructor
    public SaleItem {}

    /** An item that has no article number and is no variant. */
    public SaleItem(
            String saleId,
            String sku,
            int ordinal,
            String title,
            @Nullable String imageUrl,
            long price,
            long listPrice,
            long stocked,
            long withdrawn,
            long remaining,
            long returned) {
        this(
                saleId, sku, ordinal, title, imageUrl, price, listPrice, stocked, withdrawn, remaining, returned, null,
                null, null);
    }

    public Map<String, String> options() {
        return StoredLists.options(variantOptions);
    }

    public long quantity() {
        return stocked - withdrawn;
    }
}
