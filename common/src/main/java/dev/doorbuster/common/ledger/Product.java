package dev.doorbuster.common.ledger;

import com.baomidou.mybatisplus.annotation.FieldStrategy;
import com.baomidou.mybatisplus.annotation.TableField;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import org.jspecify.annotations.Nullable;

@TableName("products")
public record Product(
        @TableField(insertStrategy = FieldStrategy.NEVER, updateStrategy = FieldStrategy.NEVER)
        long seq,

        @TableId String sku,
        String title,
        long price,
        @Nullable String description,
        @Nullable String imageUrl,
        @Nullable String category,
        boolean active,
        boolean saleOnly) {}
