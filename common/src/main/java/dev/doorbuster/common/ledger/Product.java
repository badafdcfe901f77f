package dev.doorbuster.common.ledger;

import com.baomidou.mybatisplus.annotation.FieldStrategy;
import com.baomidou.mybatisplus.annotation.TableField;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import org.apache.ibatis.annotations.AutomapConstructor;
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
        boolean saleOnly,
        @Nullable String merchantSku,
        @Nullable String shippingProfile,
        @Nullable Integer perBuyerLimit) {
    @AutomapConstructor
    public Product {}

    /** A product with no article number, shipping profile or limit of its own. */
    public Product(
            long seq,
            String sku,
            String title,
            long price,
            @Nullable String description,
            @Nullable String imageUrl,
            @Nullable String category,
            boolean active,
            boolean saleOnly) {
        this(seq, sku, title, price, description, imageUrl, category, active, saleOnly, null, null, null);
    }
}
