package dev.doorbuster.gateway.ratelimit;

import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.gateway.background.DelayedTasks;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import reactor.core.publisher.Flux;

/**
 * Makes the limits hold over all gateways. Each gateway counts requests locally and sends its counts to Redis. Redis
 * answers with the total over all gateways, which the gateway then enforces. No request waits for Redis. If several
 * gateways allow a client too much at the same instant, that client waits longer afterwards.
 */
final class SharedBuckets {
    /** One hash tag, so that a report is one call on a cluster too. */
    private static final String PREFIX = "doorbuster:{rate}:";

    private static final int BUCKETS_PER_CALL = 1000;
    private static final int MAX_UNREPORTED = 50_000;
    private static final long REPORT_WITHIN_MS = 100;

    private static final RedisScript<List<Long>> LIMIT = GateScripts.returningList(GateScripts.resource("limit.lua"));

    private final FaultLog faults = new FaultLog(SharedBuckets.class);
    private final ConcurrentMap<Bucket, Long> unreportedMicros = new ConcurrentHashMap<>();
    private final AtomicBoolean reporting = new AtomicBoolean();
    private final ReactiveStringRedisTemplate redis;
    private final LocalBuckets local;
    private final Runnable reportSoon;

    SharedBuckets(ReactiveStringRedisTemplate redis, LocalBuckets local, DelayedTasks tasks) {
        this.redis = redis;
        this.local = local;
        this.reportSoon = tasks.trigger(REPORT_WITHIN_MS, this::report);
    }

    void granted(Bucket bucket, long costMicros) {
        if (unreportedMicros.size() < MAX_UNREPORTED) {
            unreportedMicros.merge(bucket, costMicros, Long::sum);
        }
        reportSoon.run();
    }

    /** Returns at once. One report is under way at a time, and one that fails is dropped. */
    void report() {
        if (unreportedMicros.isEmpty() || !reporting.compareAndSet(false, true)) {
            return;
        }
        Flux.fromIterable(List.copyOf(unreportedMicros.keySet()))
                .buffer(BUCKETS_PER_CALL)
                .concatMap(this::report)
                .doFinally(signal -> {
                    reporting.set(false);
                    if (!unreportedMicros.isEmpty()) {
                        reportSoon.run();
                    }
                })
                .subscribe(debts -> {}, fault -> faults.warn("No shared rate limits; the local ones apply", fault));
    }

    private Flux<List<Long>> report(List<Bucket> buckets) {
        List<String> keys = new ArrayList<>();
        List<Long> costs = new ArrayList<>();
        for (Bucket bucket : buckets) {
            // The subject is hashed, so that the id of a buyer who is erased is in no key.
            keys.add(PREFIX + bucket.limit() + ":" + bucket.rate().perSecond() + "/"
                    + bucket.rate().burst() + ":" + Ids.hash(bucket.subject()));
            costs.add(unreportedMicros.remove(bucket));
        }
        long askedMicros = System.nanoTime() / 1000;
        return redis.execute(LIMIT, keys, costs.stream().map(String::valueOf).toList())
                .doOnNext(debts -> {
                    for (int i = 0; i < buckets.size(); i++) {
                        // If the total is only what was just reported, the local bucket already has it.
                        if (debts.get(i) > costs.get(i)) {
                            local.owes(buckets.get(i), debts.get(i), askedMicros);
                        }
                    }
                });
    }
}
