package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.ledger.Stock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of one row. A blank cell is null here, and leaves the product's value as it is. */
record ProductRow(
        int line,
        String sku,
        @Nullable String title,
        @Nullable Long price,
        @Nullable String description,
        @Nullable String imageUrl,
        @Nullable String category,
        @Nullable Boolean active,
        @Nullable Boolean saleOnly,
        @Nullable Long stock,
        @Nullable Long stockDelta) {

    Product asNew() {
        return applyTo(new Product(0, sku, "", 0, null, null, null, true, false));
    }

    Product applyTo(Product old) {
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
                old.merchantSku(),
                old.shippingProfile(),
                old.perBuyerLimit(),
                old.variantGroup(),
                old.variantOptions(),
                old.moreCategories());
    }

    int characters() {
        return Stream.of(sku, title, description, imageUrl, category)
                .mapToInt(text -> text == null ? 0 : text.length())
                .sum();
    }

    boolean changesStock() {
        return stock != null || stockDelta != null;
    }

    /** Returns the units to add to {@code available}. If the row takes away more than there are, it notes an error. */
    long delta(Stock now, ImportErrors errors) {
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

    Stock emptyStock() {
        return new Stock(sku, 0, 0, 0, 0, 0);
    }

    static long unsold(Stock counts) {
        return counts.available() + counts.allocated() + counts.held();
    }
}
