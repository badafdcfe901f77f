package dev.doorbuster.cart.catalogue;

import dev.doorbuster.common.ledger.StockLedger;
import org.jspecify.annotations.Nullable;

/** A product with the units that carts can have of it; null where that could not be found out. */
public record Listing(Basics product, @Nullable Long available) {
    public enum Availability {
        IN_STOCK,
        SHORT,
        OUT_OF_STOCK,
        UNAVAILABLE,
        UNKNOWN
    }

    public Availability availabilityOf(int quantity) {
        if (!product.forSale()) {
            return Availability.UNAVAILABLE;
        }
        if (available == null) {
            return Availability.UNKNOWN;
        }
        return available >= quantity
                ? Availability.IN_STOCK
                : available > 0 ? Availability.SHORT : Availability.OUT_OF_STOCK;
    }

    /** An unknown count passes: only the checkout's transaction reserves anything. */
    public void requireUnits(int quantity) {
        product.requireForSale();
        if (available != null && available < quantity) {
            throw StockLedger.insufficient(product.sku(), available, quantity).raise();
        }
    }
}
