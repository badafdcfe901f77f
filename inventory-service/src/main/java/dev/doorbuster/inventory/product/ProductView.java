package dev.doorbuster.inventory.product;

import dev.doorbuster.common.ledger.Stock;
import org.jspecify.annotations.Nullable;

/** @param stock null unless an admin reads the product */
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
        @Nullable Stock stock) {}
