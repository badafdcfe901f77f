package dev.doorbuster.cart.pricing;

import dev.doorbuster.common.request.Bounds;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.util.Objects;
import java.util.stream.Stream;

/** Takes off a fixed amount. With {@code repeat}, it does so once for every full {@code minSubtotal}. */
record AmountOff(@NotNull @Min(1) @Max(Bounds.PRICE) Long amount, Boolean repeat) implements Offer {
    AmountOff {
        repeat = Objects.requireNonNullElse(repeat, false);
    }

    @Override
    public Outcome on(Scope scope, Terms terms) {
        long times = repeat ? scope.left() / terms.minimum() : 1;
        // We compare by dividing, because times * amount can overflow.
        return new Outcome.OffScope(scope, times > scope.left() / amount ? scope.left() : times * amount);
    }

    @Override
    public Stream<String> complaints(Terms terms) {
        return repeat && terms.minimum() == 0 ? Stream.of("repeat needs a minSubtotal of 1 or more") : Stream.empty();
    }
}
