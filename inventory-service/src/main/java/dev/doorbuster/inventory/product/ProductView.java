package dev.doorbuster.inventory.product;

import org.jspecify.annotations.Nullable;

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
        boolean saleOnly) {}
