package dev.doorbuster.cart.pricing;

import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;

/** A type that only the tests have, and that no other code names: the whole scope for one price. */
record UpToPrice(@NotNull @Positive Long price) implements Offer {
    @Override
    public Outcome on(Scope scope, Terms terms) {
        return new Outcome.OffScope(scope, Math.max(0, scope.left() - price));
    }
}
