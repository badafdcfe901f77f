package dev.doorbuster.gateway.ratelimit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.concurrent.atomic.AtomicLong;

/** The buckets that judge every request. They are all there is while Redis is away. */
final class LocalBuckets {
    /** About 25 MB. The cache keeps the most frequent keys, which are those that need limiting. */
    static final int MAX_KEYS = 100_000;

    private final Cache<Bucket, AtomicLong> fullAtMicros =
            Caffeine.newBuilder().maximumSize(MAX_KEYS).executor(Runnable::run).build();

    /** A refusal costs nothing. */
    Allowance take(Bucket bucket, long nowMicros) {
        AtomicLong state = state(bucket, nowMicros);
        while (true) {
            long fullAt = state.get();
            long debt = Math.max(0, fullAt - nowMicros) + bucket.costMicros();
            Allowance allowance = new Allowance(bucket, debt);
            if (allowance.refused() || state.compareAndSet(fullAt, nowMicros + debt)) {
                return allowance;
            }
        }
    }

    /** Takes on what the bucket owes over all gateways. */
    void owes(Bucket bucket, long debtMicros, long nowMicros) {
        state(bucket, nowMicros).accumulateAndGet(nowMicros + debtMicros, Math::max);
    }

    long size() {
        fullAtMicros.cleanUp();
        return fullAtMicros.estimatedSize();
    }

    private AtomicLong state(Bucket bucket, long nowMicros) {
        return fullAtMicros.get(bucket, key -> new AtomicLong(nowMicros));
    }
}
