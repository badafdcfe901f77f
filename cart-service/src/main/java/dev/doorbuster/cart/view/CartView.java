package dev.doorbuster.cart.view;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.cart.Item;
import dev.doorbuster.cart.cart.Trimmed;
import dev.doorbuster.cart.catalogue.Basics;
import dev.doorbuster.cart.catalogue.Listing;
import dev.doorbuster.cart.pricing.Priced;
import dev.doorbuster.common.catalogue.ListSizes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A cart as the API shows it. Only a quote has {@code charges} and the two fields after it, and only a merge {@code trimmed}. */
public record CartView(
        long version,
        List<LineView> lines,
        long subtotal,
        long discount,
        long total,
        String currency,
        List<String> coupons,
        List<Priced.Applied> promotions,
        List<Priced.NotApplied> notApplied,
        @Nullable List<Charge> charges,
        @Nullable Boolean requiresAddress,
        @Nullable Long freeShippingShortfall,
        @Nullable Trimmed trimmed) {
    public CartView(
            long version,
            List<LineView> lines,
            long subtotal,
            long discount,
            long total,
            String currency,
            List<String> coupons,
            List<Priced.Applied> promotions,
            List<Priced.NotApplied> notApplied) {
        this(
                version,
                lines,
                subtotal,
                discount,
                total,
                currency,
                coupons,
                promotions,
                notApplied,
                null,
                null,
                null,
                null);
    }

    public record Charge(String type, long amount) {}

    /** Puts the parts together. {@code boughtBySku} has the units of limited products in the buyer's orders. */
    public static CartView of(
            Cart cart, Map<String, Listing> listings, Map<String, Long> boughtBySku, Priced priced, String currency) {
        List<LineView> lines = cart.items().stream()
                .map(item -> LineView.of(
                        item,
                        Objects.requireNonNull(listings.get(item.sku())),
                        priced.discountBySku().getOrDefault(item.sku(), 0L),
                        boughtBySku.getOrDefault(item.sku(), 0L)))
                .toList();
        return new CartView(
                cart.version(),
                lines,
                priced.subtotal(),
                priced.discount(),
                priced.total(),
                currency,
                cart.coupons(),
                priced.promotions(),
                priced.notApplied());
    }

    public CartView withShipping(long fee, boolean needsAddress, @Nullable Long shortfall) {
        List<Charge> shipping = fee == 0 ? List.of() : List.of(new Charge("SHIPPING", fee));
        return new CartView(
                version,
                lines,
                subtotal,
                discount,
                total + fee,
                currency,
                coupons,
                promotions,
                notApplied,
                shipping,
                needsAddress,
                shortfall,
                trimmed);
    }

    public CartView withTrimmed(@Nullable Trimmed leftOut) {
        return new CartView(
                version,
                lines,
                subtotal,
                discount,
                total,
                currency,
                coupons,
                promotions,
                notApplied,
                charges,
                requiresAddress,
                freeShippingShortfall,
                leftOut);
    }

    /** About how many characters its JSON has. */
    public int estimatedLength() {
        int length = 0;
        for (LineView line : lines) {
            length += 200
                    + line.title().length()
                    + ListSizes.jsonLength(line.options())
                    + String.valueOf(line.imageUrl()).length();
        }
        for (Priced.Applied each : promotions) {
            length += 70 + each.name().length();
        }
        for (Priced.NotApplied each : notApplied) {
            length += 90 + each.name().length();
        }
        return length;
    }

    /** A line has {@code available} only if fewer units can be bought than its {@code quantity}. */
    public record LineView(
            String sku,
            String title,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> options,
            @Nullable String imageUrl,
            int quantity,
            boolean selected,
            long unitPrice,
            long discount,
            long total,
            Listing.Availability availability,
            @Nullable Long available,
            @Nullable Integer perBuyerLimit) {
        public LineView(
                String sku,
                String title,
                @Nullable String imageUrl,
                int quantity,
                boolean selected,
                long unitPrice,
                long discount,
                long total,
                Listing.Availability availability) {
            this(
                    sku,
                    title,
                    Map.of(),
                    imageUrl,
                    quantity,
                    selected,
                    unitPrice,
                    discount,
                    total,
                    availability,
                    null,
                    null);
        }

        static LineView of(Item item, Listing listing, long discount, long bought) {
            long most = listing.mostUnits(bought);
            Basics product = listing.product();
            return new LineView(
                    item.sku(),
                    product.title(),
                    product.options(),
                    product.imageUrl(),
                    item.quantity(),
                    item.selected(),
                    product.price(),
                    discount,
                    product.price() * item.quantity() - discount,
                    listing.availabilityOf(item.quantity()),
                    most < item.quantity() ? most : null,
                    product.perBuyerLimit());
        }
    }
}
