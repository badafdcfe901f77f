package dev.doorbuster.gateway.ratelimit;

import dev.doorbuster.gateway.limits.Rate;

/**
 * Names one token bucket. A bucket is stored as one number, the time at which it is full again (the GCRA algorithm).
 * Its debt is how far that time lies ahead: at 5 requests a second, each request adds 200 ms. The rate is part of the
 * name, so a changed limit starts with full buckets.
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
