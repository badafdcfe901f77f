package dev.doorbuster.common.warmup;

import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.common.request.Ids;
import java.util.List;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

/** A gate for one round of a warm-up. Its only item's SKU is the sale's id. The ledger has no such sale, so no writer reads it. */
public final class ScratchGate implements AutoCloseable {
    private static final RedisScript<List<String>> OPEN = GateScripts.load("scratch");

    private final String saleId = Ids.newScratchSale();
    private final StringRedisTemplate redis;

    /** {@code queuedClaims} must be 1 or more, or some keys would be created later and never expire. */
    public ScratchGate(StringRedisTemplate redis, long startsMs, int unitsLeft, int queuedClaims) {
        this.redis = redis;
        redis.execute(OPEN, GateScripts.keys(saleId), "" + startsMs, "" + unitsLeft, "" + queuedClaims, saleId);
    }

    public String saleId() {
        return saleId;
    }

    @Override
    public void close() {
        redis.delete(GateScripts.keys(saleId));
    }
}
