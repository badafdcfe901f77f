package dev.doorbuster.cart.persistence;

import dev.doorbuster.common.cart.Shard;
import jakarta.validation.constraints.Min;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/** Limits the carts that are in Redis alone. Each shard gets an equal part of both limits. */
@ConfigurationProperties("doorbuster")
@Validated
record CartLimits(
        @DefaultValue("100000") @Min(Shard.COUNT) int maxDirtyCarts,
        @DefaultValue("100000") @Min(Shard.COUNT) int maxGuestCarts) {}
