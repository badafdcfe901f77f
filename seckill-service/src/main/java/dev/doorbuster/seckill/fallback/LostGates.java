package dev.doorbuster.seckill.fallback;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.common.problem.FaultLog;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** The sales whose gate this instance cannot use, from a failure of Redis until {@link Heartbeat} has synced it. */
@Component
public class LostGates {
    /** Each heartbeat adds a running sale again while its gate is lost. Other sales take no claims, and may expire. */
    private final Cache<String, Boolean> lost = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofMinutes(1))
            .build();

    private final FaultLog faults = new FaultLog(LostGates.class);

    public boolean contains(String saleId) {
        return lost.getIfPresent(saleId) != null;
    }

    void add(String saleId, RuntimeException cause) {
        lost.put(saleId, true);
        faults.warn("The gate of sale " + saleId + " is out of reach; it is sold from the ledger", cause);
    }

    void remove(String saleId) {
        lost.invalidate(saleId);
    }
}
