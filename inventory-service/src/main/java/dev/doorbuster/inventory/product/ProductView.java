package dev.doorbuster.inventory.product;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.doorbuster.common.ledger.Stock;
import dev.doorbuster.common.request.EntityTag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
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
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> categories,
        @Nullable String group,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> options,
        boolean active,
        boolean saleOnly,
        @Nullable String merchantSku,
        @Nullable String shippingProfile,
        @Nullable Integer perBuyerLimit,
        @Nullable Stock stock) {

    /** It leaves out the stock, so that a purchase does not get in the way of an edit. */
    String tag() {
        List<@Nullable Object> content = new ArrayList<>(Arrays.asList(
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
        // Any other product has the tag that older instances give it, so an edit survives an upgrade.
        if (categories.size() > 1 || group != null || !options.isEmpty()) {
            content.addAll(Arrays.asList(categories, group, options));
        }
        return EntityTag.of(content);
    }
}
