package dev.doorbuster.gateway.rush;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.attempt.AttemptBatch;
import dev.doorbuster.common.attempt.PurchaseUrls;
import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.gateway.admission.Claimants;
import dev.doorbuster.gateway.batch.Batcher;
import dev.doorbuster.gateway.limits.Limits;
import dev.doorbuster.gateway.limits.LiveLimits;
import dev.doorbuster.gateway.notice.NoticeBoard;
import dev.doorbuster.gateway.ratelimit.Allowance;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Keeps a {@link Desk} for each sale that buyers are asking about. */
@Component
public class Rush {
    /** Enough for 1,000 small sales, or for 13 of a million units each. Those that are asked about least are dropped. */
    private static final int MAX_BYTES = 24 << 20;

    private static final int MIN_BYTES_PER_SALE = MAX_BYTES / 1000;
    /** Over all sales: for the seckill service, and as many again for waiting lists and for the question who is a winner. */
    private static final int MAX_WAITING = 10_000;

    private static final int CALLS_PER_SALE = 2;
    private static final Duration MAX_WAIT = Duration.ofSeconds(5);
    private static final Answer BUSY = Answer.of(Problem.overloaded("Too many buyers are waiting for an answer."));

    private final LoadingCache<String, Desk> desks;
    private final ReactiveStringRedisTemplate redis;

    Rush(
            ReactiveStringRedisTemplate redis,
            SeckillClient seckill,
            LiveLimits limits,
            MeterRegistry metrics,
            Clock clock,
            EntrySettings settings) {
        PurchaseUrls urls = settings.purchaseUrls();
        Semaphore gatePlaces = new Semaphore(MAX_WAITING);
        Semaphore joinPlaces = new Semaphore(MAX_WAITING);
        Semaphore claimantPlaces = new Semaphore(MAX_WAITING);
        this.redis = redis;
        FunnelMeters counted = new FunnelMeters(metrics);

        // A warm-up is not counted, and not shed for an admin's reasons.
        Limits defaults = LiveLimits.defaults();
        FunnelMeters uncounted = new FunnelMeters(new SimpleMeterRegistry());
        this.desks = Caffeine.newBuilder()
                .maximumWeight(MAX_BYTES)
                .weigher((String saleId, Desk desk) -> Math.max(MIN_BYTES_PER_SALE, desk.bytes()))
                .expireAfterAccess(Duration.ofMinutes(1))
                .executor(Runnable::run)
                .build(saleId -> new Desk(
                        new NoticeBoard(saleId, redis, clock, () -> weighAgain(saleId)),
                        new Claimants(saleId, redis, claimantPlaces),
                        new Batcher<>(
                                CALLS_PER_SALE,
                                MAX_WAIT,
                                gatePlaces,
                                BUSY,
                                all -> seckill.send(new AttemptBatch(saleId, all))),
                        new Funnel(Ids.isScratchSale(saleId) ? uncounted : counted),
                        Ids.isScratchSale(saleId) ? () -> defaults : limits::now,
                        clock,
                        new Batcher<>(
                                CALLS_PER_SALE,
                                MAX_WAIT,
                                joinPlaces,
                                BUSY,
                                all -> seckill.send(new AttemptBatch(saleId, all))),
                        urls));
    }

    private void weighAgain(String saleId) {
        desks.asMap().computeIfPresent(saleId, (id, same) -> same);
    }

    @Scheduled(fixedDelay = 250)
    void reportFunnels() {
        desks.asMap().forEach((saleId, desk) -> {
            if (!Ids.isScratchSale(saleId)) {
                desk.funnel().report(saleId, redis);
            }
        });
    }

    public Mono<Answer> answer(Visit visit) {
        String saleId = visit.path().saleId();
        if (!Ids.isSale(saleId)) {
            return Mono.just(Refusal.NO_SALE.answer());
        }
        Desk desk = desks.getIfPresent(saleId);
        if (desk != null) {
            return desk.answer(visit, visit::chargeLimits);
        }
        // A new desk costs a Redis call, so invented ids meet the rate limits first.
        Allowance allowance = visit.chargeLimits();
        return allowance.refused()
                ? Mono.just(allowance.refusal())
                : desks.get(saleId).answer(visit, () -> allowance);
    }
}
