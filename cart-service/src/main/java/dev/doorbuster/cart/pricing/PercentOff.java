package dev.doorbuster.cart.pricing;

import dev.doorbuster.common.request.Bounds;
import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.math.BigDecimal;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

record PercentOff(
        @NotNull @DecimalMin("0.01") @DecimalMax("100") BigDecimal percent,
        @Min(1) @Max(Bounds.PRICE) @Nullable Long maxDiscount)
        implements Offer {
    private static final long WHOLE = 10_000;

    @Override
    public Outcome on(Scope scope, Terms terms) {
        long basisPoints = percent.movePointRight(2).longValue();
        // In two parts, because the plain product can overflow.
        long amount = scope.left() / WHOLE * basisPoints + (scope.left() % WHOLE * basisPoints + WHOLE / 2) / WHOLE;
        return new Outcome.OffScope(scope, maxDiscount == null ? amount : Math.min(amount, maxDiscount));
    }

    @Override
    public Stream<String> complaints(Terms terms) {
        return percent.stripTrailingZeros().scale() > 2
                ? Stream.of("percent may have at most two decimals")
                : Stream.empty();
    }
}
