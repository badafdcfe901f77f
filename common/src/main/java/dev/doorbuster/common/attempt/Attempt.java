package dev.doorbuster.common.attempt;

import org.jspecify.annotations.Nullable;

/**
 * One buyer's request for an entry or, with {@code purchase}, for units.
 *
 * @param authorization the buyer's own header: the seckill service takes nobody's word for an identity
 */
public record Attempt(String authorization, @Nullable Purchase purchase) {}
