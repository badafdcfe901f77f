package dev.doorbuster.inventory.productfile;

import dev.doorbuster.common.catalogue.StoredLists;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.ledger.Stock;
import dev.doorbuster.inventory.importing.ImportErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values of one row. A blank cell is null here, and leaves the product's value as it is. Lists are kept as JSON, as
 * in {@link Product}, because 200,000 rows of lists would not fit the heap.
 *
 * @param derivedSku true if the file has no valid SKU for this row, so that {@code sku} was made from other cells
 * @param category the main category
 * @param listsAllCategories false if the row gives only the main category, and the product keeps its further ones
 */
public record ProductRow(
        int line,
        String sku,
        boolean derivedSku,
        @Nullable String merchantSku,
        @Nullable String title,
        @Nullable Long price,
        @Nullable String description,
        @Nullable String imageUrl,
        @Nullable String category,
        @Nullable String moreCategoriesJson,
        boolean listsAllCategories,
        @Nullable String group,
        @Nullable String optionsJson,
        @Nullable Boolean active,
        @Nullable Boolean saleOnly,
        @Nullable String shippingProfile,
        @Nullable Integer perBuyerLimit,
        @Nullable Long stock,
        @Nullable Long stockDelta) {

    /** {@code category} comes from a column of one category, and {@code categories} from a column that lists all. */
    ProductRow(
            int line,
            String sku,
            boolean derivedSku,
            @Nullable String merchantSku,
            @Nullable String title,
            @Nullable Long price,
            @Nullable String description,
            @Nullable String imageUrl,
            @Nullable String category,
            @Nullable List<String> categories,
            @Nullable String group,
            @Nullable Map<String, String> options,
            @Nullable Boolean active,
            @Nullable Boolean saleOnly,
            @Nullable String shippingProfile,
            @Nullable Integer perBuyerLimit,
            @Nullable Long stock,
            @Nullable Long stockDelta) {
        this(
                line,
                sku,
                derivedSku,
                merchantSku,
                title,
                price,
                description,
                imageUrl,
                category != null || categories == null || categories.isEmpty() ? category : categories.get(0),
                categories == null ? null : StoredLists.moreCategoriesJson(startingWith(category, categories)),
                categories != null && !categories.isEmpty(),
                group,
                options == null ? null : StoredLists.optionsJson(options),
                active,
                saleOnly,
                shippingProfile,
                perBuyerLimit,
                stock,
                stockDelta);
    }

    public ProductRow withSku(String other) {
        return new ProductRow(
                line,
                other,
                derivedSku,
                merchantSku,
                title,
                price,
                description,
                imageUrl,
                category,
                moreCategoriesJson,
                listsAllCategories,
                group,
                optionsJson,
                active,
                saleOnly,
                shippingProfile,
                perBuyerLimit,
                stock,
                stockDelta);
    }

    List<String> categories() {
        return StoredLists.categories(category, moreCategoriesJson);
    }

    Map<String, String> options() {
        return StoredLists.options(optionsJson);
    }

    public Product asNew() {
        return applyTo(new Product(0, sku, "", 0, null, null, null, true, false));
    }

    public Product applyTo(Product old) {
        return new Product(
                old.seq(),
                sku,
                title == null ? old.title() : title,
                price == null ? old.price() : price,
                description == null ? old.description() : description,
                imageUrl == null ? old.imageUrl() : imageUrl,
                category == null ? old.category() : category,
                active == null ? old.active() : active,
                saleOnly == null ? old.saleOnly() : saleOnly,
                merchantSku == null ? old.merchantSku() : merchantSku,
                shippingProfile == null ? old.shippingProfile() : shippingProfile,
                perBuyerLimit == null ? old.perBuyerLimit() : perBuyerLimit,
                group == null ? old.variantGroup() : group,
                optionsJson == null ? old.variantOptions() : optionsJson,
                listsAllCategories ? moreCategoriesJson : moreCategoriesOf(old));
    }

    /** For a product in Hats and Summer, the main category Caps gives Caps and Summer. Summer gives Summer and Hats. */
    private @Nullable String moreCategoriesOf(Product old) {
        if (category == null || old.moreCategories() == null) {
            return old.moreCategories();
        }
        List<String> kept = new ArrayList<>(old.categories());
        if (!kept.isEmpty() && !kept.contains(category)) {
            kept.remove(0);
        }
        return StoredLists.moreCategoriesJson(startingWith(category, kept));
    }

    private static List<String> startingWith(@Nullable String first, List<String> categories) {
        return Stream.concat(Stream.ofNullable(first), categories.stream())
                .distinct()
                .toList();
    }

    int characters() {
        return Stream.of(
                        sku,
                        merchantSku,
                        title,
                        description,
                        imageUrl,
                        category,
                        moreCategoriesJson,
                        group,
                        optionsJson,
                        shippingProfile)
                .mapToInt(text -> text == null ? 0 : text.length())
                .sum();
    }

    public boolean changesStock() {
        return stock != null || stockDelta != null;
    }

    /** Returns the units to add to {@code available}. If the row takes away more than there are, it notes an error. */
    public long delta(Stock now, ImportErrors errors) {
        long delta = stock != null ? stock - unsold(now) : stockDelta != null ? stockDelta : 0;
        if (now.available() + delta >= 0) {
            return delta;
        }
        errors.add(
                line,
                stock != null
                        ? "stock %s is less than the %s units of %s that are in sales or unpaid orders."
                                .formatted(stock, now.allocated() + now.held(), sku)
                        : "stockDelta %s takes more than the %s available units of %s."
                                .formatted(delta, now.available(), sku));
        return 0;
    }

    public Stock emptyStock() {
        return new Stock(sku, 0, 0, 0, 0, 0);
    }

    public static long unsold(Stock counts) {
        return counts.available() + counts.allocated() + counts.held();
    }
}
