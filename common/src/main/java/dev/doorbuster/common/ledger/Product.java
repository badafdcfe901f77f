package dev.doorbuster.common.ledger;

import com.baomidou.mybatisplus.annotation.TableName;
import org.jspecify.annotations.Nullable;

@TableName("products")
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
