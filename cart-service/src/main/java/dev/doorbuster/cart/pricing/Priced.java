package dev.doorbuster.cart.pricing;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of pricing a cart. A line without a discount is not in {@code discountBySku}.
 *
 * @param total of the goods alone
 * @param shippingFee after any free shipping; 0 while it is not known
 */
public record Priced(
        Map<String, Long> discountBySku,
        long subtotal,
        long discount,
        long total,
        List<Applied> promotions,
        List<NotApplied> notApplied,
        long shippingFee) {
    public Priced(
            Map<String, Long> discountBySku,
            long subtotal,
            long discount,
            long total,
            List<Applied> promotions,
            List<NotApplied> notApplied) {
        this(discountBySku, subtotal, discount, total, promotions, notApplied, 0);
    }

    Priced withShippingFee(long fee) {
        return new Priced(discountBySku, subtotal, discount, total, promotions, notApplied, fee);
    }

    public long totalWithShipping() {
        return total + shippingFee;
    }

    /** With {@code freeShipping}, the amount is the fee that was waived, and is no part of the discount. */
    public record Applied(
            String id,
            String name,
            @Nullable String code,
            long amount,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean freeShipping) {
        public Applied(String id, String name, long amount) {
            this(id, name, null, amount, false);
        }
    }

    /** The shortfall is money for {@link Reason#BELOW_THRESHOLD} and units for {@link Reason#TOO_FEW_UNITS}. */
    public record NotApplied(
            String id,
            String name,
            @Nullable String code,
            Reason reason,
            @Nullable Long shortfall) {
        public NotApplied(String id, String name, Reason reason, @Nullable Long shortfall) {
            this(id, name, null, reason, shortfall);
        }
    }
}
