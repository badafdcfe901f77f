package dev.doorbuster.common.ledger;

import com.baomidou.mybatisplus.annotation.FieldStrategy;
import com.baomidou.mybatisplus.annotation.TableField;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import dev.doorbuster.common.catalogue.StoredLists;
import java.util.List;
import java.util.Map;
import org.apache.ibatis.annotations.AutomapConstructor;
import org.jspecify.annotations.Nullable;

/**
 * A product as MySQL has it. Each size or colour is a product of its own.
 *
 * @param category the first of its categories
 * @param variantGroup the same for products that are variants of each other
 * @param variantOptions as JSON; see {@link #options()}
 * @param moreCategories those after the first, as JSON; see {@link #categories()}
 */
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
        @Nullable Integer perBuyerLimit,
        @Nullable String variantGroup,
        @Nullable String variantOptions,
        @Nullable String moreCategories) {
    @AutomapConstructor
    public Product {}

    /** A product with no article number, shipping profile, limit or variants, and at most one category. */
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
        this(
                seq,
                sku,
                title,
                price,
                description,
                imageUrl,
                category,
                active,
                saleOnly,
                null,
                null,
                null,
                null,
                null,
                null);
    }

    /** Returns what tells this product from the others of its group, such as Size: 42, in the merchant's order. */
    public Map<String, String> options() {
        return StoredLists.options(variantOptions);
    }

    public List<String> categories() {
        return StoredLists.categories(category, moreCategories);
    }
}
