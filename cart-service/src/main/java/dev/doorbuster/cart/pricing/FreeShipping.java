package dev.doorbuster.cart.pricing;

import java.util.Objects;

/** Waives the order's whole shipping fee, whichever lines are in its scope. */
record FreeShipping() implements Offer {
    @Override
    public Outcome on(Scope scope, Terms terms) {
        Long fee = scope.cart().shippingFee();
        if (fee != null && fee == 0) {
            return new Outcome.NoDiscount(Reason.NOTHING_TO_SAVE);
        }
        return new Outcome.OffShipping(scope.cart(), Objects.requireNonNullElse(fee, 0L));
    }
}
