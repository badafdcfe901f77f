package dev.doorbuster.cart.pricing;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.doorbuster.common.request.Bounds;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.stream.Stream;

/** Takes off the amount of the highest tier reached. The tiers may come in any order. */
record Tiered(@NotNull @Size(min = 1, max = 100) List<@NotNull @Valid Tier> tiers) implements Offer {
    /** The numbers are not boxed, because an instance may hold a million tiers. */
    record Tier(
            @JsonProperty(required = true) @Min(0) @Max(Bounds.PRICE)
            long minSubtotal,

            @JsonProperty(required = true) @Min(1) @Max(Bounds.PRICE)
            long amount) {}

    @Override
    public Outcome on(Scope scope, Terms terms) {
        long highest = -1;
        long amount = 0;
        for (Tier tier : tiers) {
            if (tier.minSubtotal() > highest && tier.minSubtotal() <= scope.left()) {
                highest = tier.minSubtotal();
                amount = tier.amount();
            }
        }
        return new Outcome.OffScope(scope, amount);
    }

    @Override
    public long threshold(Terms terms) {
        long lowest = Long.MAX_VALUE;
        for (Tier tier : tiers) {
            lowest = Math.min(lowest, tier.minSubtotal());
        }
        return Math.max(lowest, terms.minimum());
    }

    @Override
    public Stream<String> complaints(Terms terms) {
        return tiers.stream().map(Tier::minSubtotal).distinct().count() < tiers.size()
                ? Stream.of("tiers must each have a minSubtotal of their own")
                : Stream.empty();
    }
}
