package dev.doorbuster.cart.view;

import dev.doorbuster.cart.cart.Item;
import dev.doorbuster.cart.catalogue.Basics;
import dev.doorbuster.cart.catalogue.Listing;
import dev.doorbuster.cart.pricing.Priced;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record CartView(
        long version,
        List<LineView> lines,
        long subtotal,
        long discount,
        long total,
        String currency,
        List<String> coupons,
        List<Priced.Applied> promotions,
        List<Priced.NotApplied> notApplied) {

    /** About how many characters its JSON has. */
    public int estimatedLength() {
        int length = 0;
        for (LineView line : lines) {
            length += 200
                    + line.title().length()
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

    public record LineView(
            String sku,
            String title,
            @Nullable String imageUrl,
            int quantity,
            boolean selected,
            long unitPrice,
            long discount,
            long total,
            Listing.Availability availability) {

        static LineView of(Item item, Listing listing, long discount) {
            Basics product = listing.product();
            return new LineView(
                    item.sku(),
                    product.title(),
                    product.imageUrl(),
                    item.quantity(),
                    item.selected(),
                    product.price(),
                    discount,
                    product.price() * item.quantity() - discount,
                    listing.availabilityOf(item.quantity()));
        }
    }
}
