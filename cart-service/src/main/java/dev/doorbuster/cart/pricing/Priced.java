package dev.doorbuster.cart.pricing;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The result of pricing a cart. A line without a discount is not in {@code discountBySku}. */
public record Priced(
        Map<String, Long> discountBySku,
        long subtotal,
        long discount,
        long total,
        List<Applied> promotions,
        List<NotApplied> notApplied) {
    public record Applied(String id, String name, long amount) {}

    /** The shortfall is money for {@link Reason#BELOW_THRESHOLD} and units for {@link Reason#TOO_FEW_UNITS}. */
    public record NotApplied(
            String id, String name, Reason reason, @Nullable Long shortfall) {}
}
