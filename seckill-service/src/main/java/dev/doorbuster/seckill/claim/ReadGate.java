package dev.doorbuster.seckill.claim;

import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.sync.GateSync;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

@Component
public class ReadGate {
    private static final RedisScript<List<String>> STATE = GateScripts.load("state");

    private final StringRedisTemplate redis;
    private final GateSync gateSync;

    ReadGate(StringRedisTemplate redis, GateSync gateSync) {
        this.redis = redis;
        this.gateSync = gateSync;
    }

    /** Syncs the gate with the ledger, and then reads it. */
    public GateState synced(String saleId) {
        gateSync.sync(saleId);
        return asItIs(saleId)
                .orElseThrow(() -> Problem.unavailable("The sale's gate").raise());
    }

    /** Empty while Redis is away. */
    public Optional<GateState> syncedIfPossible(String saleId) {
        try {
            return Optional.of(synced(saleId));
        } catch (DataAccessException redisAway) {
            return Optional.empty();
        }
    }

    /** Whether the buyer has live claims, queued or stored. False while Redis is away. */
    public boolean hasUnitsFor(String saleId, String buyerId) {
        try {
            String units = redis.<String, String>opsForHash().get(GateScripts.buyersKey(saleId), buyerId);
            return units != null && !units.equals("0");
        } catch (DataAccessException redisAway) {
            return false;
        }
    }

    public Optional<GateState> asItIs(String saleId) {
        List<String> state = redis.execute(STATE, GateScripts.keys(saleId));
        if (state.isEmpty()) {
            return Optional.empty();
        }
        Map<String, Long> left = new HashMap<>();
        Map<String, Long> queued = new HashMap<>();
        for (int i = 7; i < state.size(); i += 3) {
            left.put(state.get(i), Long.valueOf(state.get(i + 1)));
            queued.put(state.get(i), Long.valueOf(state.get(i + 2)));
        }
        return Optional.of(new GateState(
                Sale.Phase.valueOf(state.get(0)),
                Long.parseLong(state.get(1)),
                Long.parseLong(state.get(2)),
                Long.parseLong(state.get(3)),
                left,
                queued,
                Long.parseLong(state.get(4)),
                state.get(5).equals("1"),
                state.get(6).equals("1")));
    }
}
