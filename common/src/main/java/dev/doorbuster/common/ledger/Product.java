package dev.doorbuster.common.ledger;

import org.jspecify.annotations.Nullable;

public record Product(
        long seq,
        String sku,
        String title,
        long price,
        @Nullable String description,
        @Nullable String imageUrl,
        @Nullable String category,
        boolean active,
        boolean saleOnly) {}
