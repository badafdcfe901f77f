package dev.doorbuster.cart.catalogue;

import dev.doorbuster.common.ledger.StockLedger;
import dev.doorbuster.common.problem.Problem;
import java.util.Objects;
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

    /** The most units that a line can have, for a buyer whose orders have {@code bought} units already. */
    public long mostUnits(long bought) {
        if (!product.forSale()) {
            return 0;
        }
        return Math.min(allowedAfter(bought), Objects.requireNonNullElse(available, Long.MAX_VALUE));
    }

    /** For an edit, which does not look at the buyer's orders. */
    public void requireUnits(int quantity) {
        requireUnits(quantity, 0);
    }

    /** An unknown count passes, because the checkout's transaction checks the stock again. */
    public void requireUnits(int quantity, long bought) {
        product.requireForSale();
        long most = mostUnits(bought);
        if (quantity <= most) {
            return;
        }
        if (most < allowedAfter(bought)) {
            throw StockLedger.insufficient(product.sku(), most, quantity).raise();
        }
        String detail = "%s is limited to %d for each buyer, which leaves %d for this cart."
                .formatted(product.sku(), product.perBuyerLimit(), most);
        throw Problem.conflict("LIMIT_REACHED", detail)
                .about(product.sku(), most)
                .raise();
    }

    private long allowedAfter(long bought) {
        Integer limit = product.perBuyerLimit();
        return limit == null ? Long.MAX_VALUE : Math.max(0, limit - bought);
    }
}
