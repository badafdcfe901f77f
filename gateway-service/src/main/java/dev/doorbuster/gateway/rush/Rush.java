package dev.doorbuster.gateway.rush;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.attempt.Attempt;
import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.gateway.notice.NoticeBoard;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Answers an attempt from the sale's notice where it can, and otherwise sends it on with those that arrive with it. */
@Component
public class Rush {
    private final LoadingCache<String, Desk> desks;

    private record Desk(NoticeBoard board, Lane lane) {}

    Rush(ReactiveStringRedisTemplate redis, SeckillClient seckill, Clock clock) {
        Semaphore places = new Semaphore(Lane.MAX_WAITING);
        this.desks = Caffeine.newBuilder()
                .maximumSize(1000)
                .expireAfterAccess(Duration.ofMinutes(1))
                .build(saleId -> new Desk(new NoticeBoard(saleId, redis, clock), new Lane(saleId, seckill, places)));
    }

    /** Reads the attempt only if it is needed: a loser's body is never looked at. */
    public Mono<Answer> answer(String saleId, Caller buyer, Supplier<Mono<Attempt>> attempt) {
        if (!Ids.isSale(saleId)) {
            return Mono.just(Refusal.NO_SALE.answer());
        }
        Desk desk = desks.get(saleId);
        Refusal refusal = desk.board().refusalFor(buyer.id());
        return refusal != null ? Mono.just(refusal.answer()) : attempt.get().flatMap(desk.lane()::submit);
    }
}
