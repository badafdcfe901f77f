package dev.doorbuster.gateway.lanes;

import dev.doorbuster.common.batch.WaitingReports;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.request.StrictJson;
import dev.doorbuster.gateway.background.DelayedTasks;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Tells the order service of the payment reports that are waiting here, so that their orders do not expire meanwhile. */
@Component
public class UnansweredReports {
    private final FaultLog faults = new FaultLog(UnansweredReports.class);
    private final String gatewayId = Ids.random("");
    private final Set<Report> unanswered = ConcurrentHashMap.newKeySet();
    private final AtomicLong numbers = new AtomicLong();
    private final ReactiveStringRedisTemplate redis;
    private final Clock clock;
    private final Runnable announceSoon;
    private boolean announced;

    UnansweredReports(ReactiveStringRedisTemplate redis, Clock clock, DelayedTasks tasks) {
        this.redis = redis;
        this.clock = clock;
        this.announceSoon = tasks.trigger(WaitingReports.EVERY_MS, this::announce);
    }

    private record Report(long number, String saleId, long arrivedMs) {}

    /** Counts a report as unanswered until the returned task is run. */
    public Runnable add(String saleId) {
        Report report = new Report(numbers.incrementAndGet(), saleId, clock.millis());
        unanswered.add(report);
        announceSoon.run();
        return () -> unanswered.remove(report);
    }

    private void announce() {
        Map<String, Long> oldestMs =
                unanswered.stream().collect(Collectors.toMap(Report::saleId, Report::arrivedMs, Math::min));
        if (!oldestMs.isEmpty()) {
            announced = true;
            announceSoon.run();
            String json = StrictJson.MAPPER.writeValueAsString(new WaitingReports(clock.millis(), oldestMs));
            // The key expires, so that the entry of a gateway that was killed does not stay for ever.
            send(redis.opsForHash()
                    .put(WaitingReports.KEY, gatewayId, json)
                    .then(redis.expire(WaitingReports.KEY, Duration.ofMinutes(1))));
        } else if (announced) {
            announced = false;
            send(redis.opsForHash().remove(WaitingReports.KEY, gatewayId));
        }
    }

    private void send(Mono<?> command) {
        command.subscribe(
                done -> {},
                fault -> faults.warn("Expiry cannot be told of the payment reports that are waiting", fault));
    }
}
