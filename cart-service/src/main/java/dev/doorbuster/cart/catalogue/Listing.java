package dev.doorbuster.cart.catalogue;

import dev.doorbuster.common.ledger.StockLedger;
import org.jspecify.annotations.Nullable;

/** A product and its available units. The count is null if MySQL did not answer in time. */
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

    /** An unknown count passes, because the checkout's transaction checks the stock again. */
    public void requireUnits(int quantity) {
        product.requireForSale();
        if (available != null && available < quantity) {
            throw StockLedger.insufficient(product.sku(), available, quantity).raise();
        }
    }
}
