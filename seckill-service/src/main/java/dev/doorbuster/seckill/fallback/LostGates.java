package dev.doorbuster.seckill.fallback;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.common.problem.FaultLog;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** The sales that this instance sells from the ledger: from a failure of Redis until {@link Heartbeat} has synced their gate. */
@Component
public class LostGates {
    /** A watched sale is marked again every round. The others take no claims, so their marks may lapse. */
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
