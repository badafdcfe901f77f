package dev.doorbuster.inventory.product;

import dev.doorbuster.common.catalogue.StoredLists;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.common.request.Invisible;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

        @Size(max = ProductBounds.CATEGORIES) @Nullable
        List<@NotBlank @Size(max = ProductBounds.CATEGORY) String> categories,

        @Nullable String group,

        @Size(max = ProductBounds.OPTIONS) @Nullable Map<String, String> options,

        @Nullable Boolean active,
        @Nullable Boolean saleOnly,

        @Size(min = 1, max = ProductBounds.MERCHANT_SKU) @Nullable
        String merchantSku,

        @Nullable String shippingProfile,
        @Min(1) @Max(Bounds.UNITS_PER_BUYER) @Nullable Integer perBuyerLimit) {

    Product toProduct(String sku) {
        checkVariant();
        List<String> allCategories = allCategories();
        return new Product(
                0,
                sku,
                title,
                price,
                description,
                imageUrl,
                allCategories.isEmpty() ? category : allCategories.get(0),
                Objects.requireNonNullElse(active, true),
                Objects.requireNonNullElse(saleOnly, false),
                merchantSku,
                shippingProfile,
                perBuyerLimit,
                group,
                StoredLists.optionsJson(Objects.requireNonNullElse(options, Map.of())),
                StoredLists.moreCategoriesJson(allCategories));
    }

    /** Annotations cannot do this: Spring fails to report a map's key that has a quote or a bracket. */
    private void checkVariant() {
        if (group != null) {
            checkText("group", group, ProductBounds.GROUP);
        }
        if (options != null) {
            options.forEach((name, value) -> {
                checkText("Each name in options", name, ProductBounds.OPTION_NAME);
                checkText("options." + name, value, ProductBounds.OPTION_VALUE);
            });
        }
    }

    private static void checkText(String field, @Nullable String text, int most) {
        if (text == null || Invisible.isAll(text) || text.length() > most) {
            throw Problem.invalid(field + " must not be blank, and may have at most " + most + " characters")
                    .raise();
        }
    }

    private List<String> allCategories() {
        List<String> given = new ArrayList<>(Objects.requireNonNullElse(categories, List.of()));
        if (category != null && !category.isBlank()) {
            given.add(0, category);
        }
        List<String> distinct = given.stream().distinct().toList();
        if (distinct.size() > ProductBounds.CATEGORIES) {
            throw Problem.invalid("categories may have at most " + ProductBounds.CATEGORIES
                            + " names, together with category")
                    .raise();
        }
        return distinct;
    }
}
