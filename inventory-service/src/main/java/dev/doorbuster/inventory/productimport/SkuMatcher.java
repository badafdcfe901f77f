package dev.doorbuster.inventory.productimport;

import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.inventory.importing.Cell;
import dev.doorbuster.inventory.productfile.ProductRow;
import dev.doorbuster.inventory.productimport.ProductBatches.Owners;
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

    /** A row with the SKU of its product. The product is null if it is new. */
    record Match(ProductRow row, @Nullable Product product) {}

    /** Matches the next rows of the file. It leaves out those for which it notes an error. */
    List<Match> match(List<ProductRow> rows) {
        Map<String, Owners> byMerchantSku = products.ownersOf(rows.stream()
                .filter(ProductRow::derivedSku)
                .map(ProductRow::merchantSku)
                .filter(Objects::nonNull)
                .toList());
        List<ProductRow> named = new ArrayList<>();
        for (ProductRow row : rows) {
            Owners owners = byMerchantSku.get(row.merchantSku());
            if (!row.derivedSku() || owners == null) {
                named.add(row);
            } else if (owners.count() == 1) {
                named.add(row.withSku(owners.firstSku()));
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
        return avoidingUnrelated(named, 1).stream()
                .sorted(Comparator.comparingInt(match -> match.row().line()))
                .filter(match -> isFirstOfItsProduct(match.row()))
                .toList();
    }

    private List<Match> avoidingUnrelated(List<ProductRow> rows, int suffix) {
        Map<String, Product> existing =
                products.find(rows.stream().map(row -> sku(row, suffix)).toList());
        List<Match> placed = new ArrayList<>();
        List<ProductRow> blocked = new ArrayList<>();
        for (ProductRow row : rows) {
            String sku = sku(row, suffix);
            if (mayWrite(row, existing.get(sku))) {
                placed.add(new Match(suffix == 1 ? row : row.withSku(sku), existing.get(sku)));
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

    /** A product with the derived SKU is the row's own if it has the row's merchantSku or, lacking one, its group or title. */
    private static boolean mayWrite(ProductRow row, @Nullable Product product) {
        if (product == null || !row.derivedSku()) {
            return true;
        }
        if (row.merchantSku() != null && product.merchantSku() != null) {
            return row.merchantSku().equals(product.merchantSku());
        }
        boolean sameGroup = row.group() != null && row.group().equals(product.variantGroup());
        return sameGroup || product.title().equals(row.title());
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
