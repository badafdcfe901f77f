package dev.doorbuster.gateway.admission;

import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.gateway.batch.Batcher;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.springframework.data.redis.core.ReactiveHashOperations;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import reactor.core.publisher.Mono;

/**
 * Asks the gate whether buyers have a claim. A winner's purchase is never shed, and a notice may be too old to tell.
 */
public final class Claimants {
    private final Batcher<String, Boolean> batcher;

    public Claimants(String saleId, ReactiveStringRedisTemplate redis, Semaphore places) {
        String buyers = GateScripts.buyersKey(saleId);
        ReactiveHashOperations<String, String, String> hashes = redis.opsForHash();
        // If Redis does not answer in time, the buyer is treated as a winner and goes on.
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
