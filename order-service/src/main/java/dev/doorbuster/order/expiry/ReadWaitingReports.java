package dev.doorbuster.order.expiry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.common.batch.WaitingReports;
import dev.doorbuster.common.problem.FaultLog;
import io.lettuce.core.LettuceFutures;
import io.lettuce.core.api.async.RedisHashAsyncCommands;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.RedisCallback;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Reads what the gateways say of the payment reports that they have received and not yet answered. */
@Component
class ReadWaitingReports {
    /** Expiry goes on without Redis, and must not wait long for one that is frozen. */
    private static final long MAX_WAIT_MS = 250;

    private final FaultLog faults = new FaultLog(ReadWaitingReports.class);
    private final StringRedisTemplate redis;
    private final Clock clock;

    ReadWaitingReports(StringRedisTemplate redis, Clock clock) {
        this.redis = redis;
        this.clock = clock;
    }

    /** By sale, when its oldest such report reached a gateway. Empty while Redis is away. */
    Map<String, Long> oldestMs() {
        Map<String, Long> oldest = new HashMap<>();
        long nowMs = clock.millis();
        for (byte[] json : announcements()) {
            WaitingReports waiting = JsonMapper.shared().readValue(json, WaitingReports.class);
            if (nowMs - waiting.atMs() < WaitingReports.LIFE_MS) {
                waiting.oldestMs().forEach((saleId, arrivedMs) -> oldest.merge(saleId, arrivedMs, Math::min));
            }
        }
        return oldest;
    }

    @SuppressWarnings("unchecked")
    private List<byte[]> announcements() {
        RedisCallback<List<byte[]>> readAll = connection -> LettuceFutures.awaitOrCancel(
                ((RedisHashAsyncCommands<byte[], byte[]>) connection.getNativeConnection())
                        .hvals(WaitingReports.KEY.getBytes(UTF_8)),
                MAX_WAIT_MS,
                TimeUnit.MILLISECONDS);
        try {
            return Objects.requireNonNull(redis.execute(readAll));
        } catch (RuntimeException redisAway) {
            faults.warn("Orders expire without a look at the gateways' waiting payment reports", redisAway);
            return List.of();
        }
    }
}
