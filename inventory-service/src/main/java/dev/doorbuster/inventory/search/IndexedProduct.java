package dev.doorbuster.inventory.search;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a search needs to know of a product. The title, the option values and both SKUs are folded by {@link SearchText}.
 *
 * @param checksum of the row that it was read from
 */
record IndexedProduct(
        long seq,
        String title,
        String optionValues,
        String sku,
        @Nullable String merchantSku,
        long price,
        @Nullable String group,
        List<String> categories,
        boolean active,
        boolean saleOnly,
        boolean hasPicture,
        int checksum)
        implements ProductSort.Sortable {}
