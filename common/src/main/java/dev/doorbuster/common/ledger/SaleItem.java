package dev.doorbuster.common.ledger;

import org.jspecify.annotations.Nullable;

/**
 * One SKU of a sale. Title, picture and list price are copies, so that no product edit alters a running sale.
 *
 * @param stocked all units ever put into the sale
 * @param withdrawn taken out again by the shop
 * @param remaining in no stored order, and so still {@code allocated}
 * @param returned went back to the product on or after settling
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
        long returned) {

    public long quantity() {
        return stocked - withdrawn;
    }
}
