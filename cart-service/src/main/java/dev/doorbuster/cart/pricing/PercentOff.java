package dev.doorbuster.cart.pricing;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Bounds;
import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.math.BigDecimal;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;

record PercentOff(
        @JsonDeserialize(using = PercentOff.Reader.class) @NotNull @DecimalMin("0.01") @DecimalMax("100")
        BigDecimal percent,

        @Min(1) @Max(Bounds.PRICE) @Nullable Long maxDiscount)
        implements Offer {
    private static final long WHOLE = 10_000;

    @Override
    public Outcome on(Scope scope, Terms terms) {
        long basisPoints = percent.movePointRight(2).longValue();
        // We multiply in two parts, because left * basisPoints can overflow.
        long amount = scope.left() / WHOLE * basisPoints + (scope.left() % WHOLE * basisPoints + WHOLE / 2) / WHOLE;
        return new Outcome.OffScope(scope, maxDiscount == null ? amount : Math.min(amount, maxDiscount));
    }

    @Override
    public Stream<String> complaints(Terms terms) {
        return percent.stripTrailingZeros().scale() > 2
                ? Stream.of("percent may have at most two decimals")
                : Stream.empty();
    }

    /** Jackson's own refusal of {@code 1e999} does not name the field. */
    static final class Reader extends ValueDeserializer<BigDecimal> {
        @Override
        public BigDecimal deserialize(JsonParser parser, DeserializationContext context) {
            if (!parser.currentToken().isNumeric() || parser.isNaN()) {
                throw Problem.invalid("percent must be a number from 0.01 to 100")
                        .raise();
            }
            return parser.getDecimalValue();
        }
    }
}
