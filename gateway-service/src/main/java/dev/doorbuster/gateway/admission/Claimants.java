package dev.doorbuster.gateway.admission;

import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.gateway.batch.Batcher;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.springframework.data.redis.core.ReactiveHashOperations;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import reactor.core.publisher.Mono;

/** Asks the gate whether buyers have a claim. A notice can be too old for that, and a winner's purchase is never shed. */
public final class Claimants {
    private final Batcher<String, Boolean> batcher;

    public Claimants(String saleId, ReactiveStringRedisTemplate redis, Semaphore places) {
        String buyers = GateScripts.buyersKey(saleId);
        ReactiveHashOperations<String, String, String> hashes = redis.opsForHash();
        // In doubt, a buyer counts as a winner and goes on.
        this.batcher = new Batcher<>(
                1,
                Duration.ofMillis(500),
                places,
                true,
                ids -> hashes.multiGet(buyers, ids)
                        .map(units -> units.stream().map(Objects::nonNull).toList()));
    }

    public Mono<Boolean> includes(String buyerId) {
        return batcher.ask(buyerId);
    }
}
