package dev.doorbuster.inventory.product;

import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.request.Bounds;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

record ProductRequest(
        @NotBlank @Size(max = ProductBounds.TITLE) String title,
        @NotNull @Min(0) @Max(Bounds.PRICE) Long price,
        @Size(max = ProductBounds.DESCRIPTION) @Nullable String description,

        @Size(max = ProductBounds.IMAGE_URL)
        @Pattern(regexp = ProductBounds.IMAGE_URL_SYNTAX, message = ProductBounds.IMAGE_URL_RULE)
        @Nullable
        String imageUrl,

        @Size(max = ProductBounds.CATEGORY) @Nullable String category,
        @Nullable Boolean active,
        @Nullable Boolean saleOnly,

        @Size(min = 1, max = ProductBounds.MERCHANT_SKU) @Nullable
        String merchantSku,

        @Nullable String shippingProfile,
        @Min(1) @Max(Bounds.UNITS_PER_BUYER) @Nullable Integer perBuyerLimit) {

    Product toProduct(String sku) {
        return new Product(
                0,
                sku,
                title,
                price,
                description,
                imageUrl,
                category,
                Objects.requireNonNullElse(active, true),
                Objects.requireNonNullElse(saleOnly, false),
                merchantSku,
                shippingProfile,
                perBuyerLimit,
                null,
                null,
                null);
    }
}
