package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.inventory.importing.ProductBatches.Owners;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the product of each row whose SKU was derived. The row of "AB 1/2" belongs to the product with that {@code
 * merchantSku}, whatever its {@code sku} is. If there is none, the row keeps its derived SKU. If an unrelated product
 * has that SKU, the row gets it with ".2" at its end, or ".3", and so on.
 */
final class SkuMatcher {
    private static final int LAST_SUFFIX = 9;
    /** A SKU has at most 64 characters, and the suffix takes two. */
    private static final int BEFORE_SUFFIX = 62;

    private final ProductBatches products;
    private final ImportPlan plan;
    private final Map<String, Integer> firstLines = new HashMap<>();

    SkuMatcher(ProductBatches products, ImportPlan plan) {
        this.products = products;
        this.plan = plan;
    }

    /** Returns the next rows of the file with their products' SKUs. It leaves out those for which it notes an error. */
    List<ProductRow> match(List<ProductRow> rows) {
        Map<String, Owners> byMerchantSku = products.ownersOf(rows.stream()
                .filter(ProductRow::derivedSku)
                .map(ProductRow::merchantSku)
                .filter(Objects::nonNull)
                .toList());
        List<ProductRow> matched = new ArrayList<>();
        List<ProductRow> unmatched = new ArrayList<>();
        for (ProductRow row : rows) {
            Owners owners = byMerchantSku.get(row.merchantSku());
            if (!row.derivedSku()) {
                matched.add(row);
            } else if (owners == null) {
                unmatched.add(row);
            } else if (owners.count() == 1) {
                matched.add(row.withSku(owners.firstSku()));
            } else {
                plan.errors.add(
                        row.line(),
                        "%s products have the merchantSku %s, such as %s and %s. Give the row the sku of the right one."
                                .formatted(
                                        owners.count(),
                                        Cell.quote(owners.merchantSku()),
                                        owners.firstSku(),
                                        owners.lastSku()));
            }
        }
        matched.addAll(avoidingUnrelated(unmatched, 1));
        matched.sort(Comparator.comparingInt(ProductRow::line));
        return matched.stream().filter(this::isFirstOfItsProduct).toList();
    }

    private List<ProductRow> avoidingUnrelated(List<ProductRow> rows, int suffix) {
        Map<String, Product> existing =
                products.find(rows.stream().map(row -> sku(row, suffix)).toList());
        List<ProductRow> placed = new ArrayList<>();
        List<ProductRow> blocked = new ArrayList<>();
        for (ProductRow row : rows) {
            String sku = sku(row, suffix);
            if (mayWrite(row, existing.get(sku))) {
                placed.add(suffix == 1 ? row : row.withSku(sku));
                if (suffix > 1 && !existing.containsKey(sku)) {
                    plan.warn(
                            row.line(),
                            "Another product has the sku %s, so this one gets %s.".formatted(row.sku(), sku));
                }
            } else if (suffix < LAST_SUFFIX) {
                blocked.add(row);
            } else {
                plan.errors.add(row.line(), "Another product has the sku %s. Give the row a sku.".formatted(row.sku()));
            }
        }
        if (!blocked.isEmpty()) {
            placed.addAll(avoidingUnrelated(blocked, suffix + 1));
        }
        return placed;
    }

    private static String sku(ProductRow row, int suffix) {
        String derived = row.sku();
        return suffix == 1 ? derived : derived.substring(0, Math.min(derived.length(), BEFORE_SUFFIX)) + "." + suffix;
    }

    /** A product with the derived SKU is the row's own if it has the row's group or title, and no other merchantSku. */
    private static boolean mayWrite(ProductRow row, @Nullable Product product) {
        if (product == null) {
            return true;
        }
        boolean sameGroup = row.group() != null && row.group().equals(product.variantGroup());
        return (row.merchantSku() == null || product.merchantSku() == null)
                && (sameGroup || product.title().equals(row.title()));
    }

    /** The file's SKUs all differ, but one row can name a product by its sku, and another by its merchantSku. */
    private boolean isFirstOfItsProduct(ProductRow row) {
        Integer first = firstLines.putIfAbsent(row.sku(), row.line());
        if (first != null) {
            plan.errors.add(row.line(), "This row and line %s are both the product %s.".formatted(first, row.sku()));
        }
        return first == null;
    }
}
