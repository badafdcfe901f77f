package dev.doorbuster.cart.persistence;

import jakarta.validation.constraints.Min;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/** How many carts Redis may hold that it cannot drop. Each shard has an equal part of both. */
@ConfigurationProperties("doorbuster")
@Validated
record CartLimits(
        @DefaultValue("100000") @Min(Shard.COUNT) int maxDirtyCarts,
        @DefaultValue("100000") @Min(Shard.COUNT) int maxGuestCarts) {}
