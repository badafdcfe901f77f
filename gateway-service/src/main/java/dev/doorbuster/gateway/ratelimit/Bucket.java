package dev.doorbuster.gateway.ratelimit;

import dev.doorbuster.gateway.limits.Rate;

/**
 * Names one token bucket. It is kept as a single number, the time at which it is full again (GCRA), so its debt is how
 * far that time lies ahead. The rate is part of the name: a changed limit starts with full buckets.
 *
 * @param limit as in {@code /admin/limits}
 */
record Bucket(String limit, String subject, Rate rate) {

    long costMicros() {
        return 1_000_000L / rate.perSecond();
    }

    long maxDebtMicros() {
        return costMicros() * rate.burst();
    }
}
