package dev.doorbuster.cart.catalogue;

import dev.doorbuster.cart.pricing.Line;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.problem.Problem;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A summary of a product: the fields that a cart shows or prices by. */
public record Basics(
        String sku,
        String title,
        long price,
        @Nullable String imageUrl,
        @Nullable String category,
        boolean forSale,
        @Nullable String merchantSku,
        @Nullable String shippingProfile,
        @Nullable Integer perBuyerLimit,
        Map<String, String> options,
        List<String> moreCategories) {
    /** A copy that an older release has put into Redis lacks these two. */
    public Basics {
        options = Objects.requireNonNullElse(options, Map.of());
        moreCategories = Objects.requireNonNullElse(moreCategories, List.of());
    }

    /** A product with no article number, shipping profile, limit or options, and at most one category. */
    public Basics(
            String sku,
            String title,
            long price,
            @Nullable String imageUrl,
            @Nullable String category,
            boolean forSale) {
        this(sku, title, price, imageUrl, category, forSale, null, null, null, Map.of(), List.of());
    }

    static Basics of(Product row) {
        boolean forSale = row.active() && !row.saleOnly();
        List<String> categories = row.categories();
        return new Basics(
                row.sku(),
                row.title(),
                row.price(),
                row.imageUrl(),
                row.category(),
                forSale,
                row.merchantSku(),
                row.shippingProfile(),
                row.perBuyerLimit(),
                row.options(),
                categories.size() < 2 ? List.of() : List.copyOf(categories.subList(1, categories.size())));
    }

    /** Stands in for a product that a cart holds and MySQL lacks, as can happen after a backup is restored. */
    static Basics missing(String sku) {
        return new Basics(sku, sku, 0, null, null, false);
    }

    public Line line(int quantity) {
        return new Line(sku, category, quantity, price, moreCategories);
    }

    public void requireForSale() {
        if (!forSale) {
            throw Problem.conflict("NOT_FOR_SALE", sku + " cannot be bought through the cart.")
                    .about(sku, 0L)
                    .raise();
        }
    }
}
