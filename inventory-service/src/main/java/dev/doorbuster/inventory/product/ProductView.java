package dev.doorbuster.inventory.product;

import dev.doorbuster.common.ledger.Stock;
import dev.doorbuster.common.request.EntityTag;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A product as the routes show it. Only an admin gets its {@code stock}. */
record ProductView(
        String sku,
        String title,
        long price,
        String currency,
        boolean inStock,
        @Nullable String description,
        @Nullable String imageUrl,
        @Nullable String category,
        boolean active,
        boolean saleOnly,
        @Nullable String merchantSku,
        @Nullable String shippingProfile,
        @Nullable Integer perBuyerLimit,
        @Nullable Stock stock) {

    /** It leaves out the stock, so that a purchase does not get in the way of an edit. */
    String tag() {
        return EntityTag.of(Arrays.asList(
                title,
                price,
                description,
                imageUrl,
                category,
                active,
                saleOnly,
                merchantSku,
                shippingProfile,
                perBuyerLimit));
    }
}
