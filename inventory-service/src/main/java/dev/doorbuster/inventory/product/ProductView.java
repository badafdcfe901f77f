package dev.doorbuster.inventory.product;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.ledger.Stock;
import dev.doorbuster.common.request.EntityTag;
import dev.doorbuster.common.runtime.ShopSettings;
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
        @Nullable VariantSummary variants,
        @Nullable Stock stock) {

    static ProductView of(
            Product product,
            ShopSettings shop,
            @Nullable Stock counts,
            boolean withStock,
            @Nullable VariantSummary variants) {
        return new ProductView(
                product.sku(),
                product.title(),
                product.price(),
                shop.currency().getCurrencyCode(),
                counts != null && counts.available() > 0,
                product.description(),
                product.imageUrl(),
                product.category(),
                product.categories(),
                product.variantGroup(),
                product.options(),
                product.active(),
                product.saleOnly(),
                product.merchantSku(),
                product.shippingProfile(),
                product.perBuyerLimit(),
                variants,
                withStock ? counts : null);
    }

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
