package dev.doorbuster.gateway.limits;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;

/** A token bucket: it holds {@code burst} requests and refills at {@code perSecond}. */
public record Rate(
        @NotNull @Min(1) @Max(Rate.MOST) Integer perSecond,
        @NotNull @Min(1) @Max(Rate.MOST) Integer burst) {
    static final int MOST = 1_000_000;
}
