package dev.doorbuster.gateway.lanes;

import dev.doorbuster.common.batch.WaitingReports;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.request.StrictJson;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Tells the order service of the payment reports that are waiting here, so that their orders do not expire meanwhile. */
@Component
public class UnansweredReports {
    private final FaultLog faults = new FaultLog(UnansweredReports.class);
    private final String gatewayId = Ids.random("");
    private final Set<Report> unanswered = ConcurrentHashMap.newKeySet();
    private final AtomicLong numbers = new AtomicLong();
    private final StringRedisTemplate redis;
    private final Clock clock;
    private boolean announced;

    UnansweredReports(StringRedisTemplate redis, Clock clock) {
        this.redis = redis;
        this.clock = clock;
    }

    private record Report(long number, String saleId, long arrivedMs) {}

    /** Counts a report as unanswered until the returned task is run. */
    public Runnable add(String saleId) {
        Report report = new Report(numbers.incrementAndGet(), saleId, clock.millis());
        unanswered.add(report);
        return () -> unanswered.remove(report);
    }

    @Scheduled(fixedDelay = WaitingReports.EVERY_MS)
    void announce() {
        Map<String, Long> oldestMs =
                unanswered.stream().collect(Collectors.toMap(Report::saleId, Report::arrivedMs, Math::min));
        try {
            if (!oldestMs.isEmpty()) {
                announced = true;
                String json = StrictJson.MAPPER.writeValueAsString(new WaitingReports(clock.millis(), oldestMs));
                redis.opsForHash().put(WaitingReports.KEY, gatewayId, json);
                // This clears away what a gateway that was killed has left.
                redis.expire(WaitingReports.KEY, Duration.ofMinutes(1));
            } else if (announced) {
                announced = false;
                redis.opsForHash().delete(WaitingReports.KEY, gatewayId);
            }
        } catch (DataAccessException redisAway) {
            faults.warn("Expiry cannot be told of the payment reports that are waiting", redisAway);
        }
    }
}
