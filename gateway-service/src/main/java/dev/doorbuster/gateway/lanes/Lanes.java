package dev.doorbuster.gateway.lanes;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.common.batch.RequestBatch.Kind;
import dev.doorbuster.common.batch.RequestBatch.Member;
import dev.doorbuster.common.batch.Traffic;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.gateway.batch.Batcher;
import dev.doorbuster.gateway.routing.Upstreams;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Keeps a queue, called a lane, for each kind of request and each sale. Whatever waits in a lane leaves as one batch,
 * which the service reads with one query or stores with one commit. A slow sale fills only its own lanes.
 */
@Component
public class Lanes {
    private static final int MAX_LANES = 2000;
    /** For each kind of traffic, over all sales. */
    private static final int MAX_WAITING = 8000;

    /** Fewer than for orders: a cart is a long answer, and a checkout locks up to 200 SKUs until its batch ends. */
    private static final int CARTS_IN_A_BATCH = 64;

    private static final Batcher.Limits ORDERS =
            new Batcher.Limits(2, RequestBatch.MAX_MEMBERS, 3000, Duration.ofSeconds(5));
    private static final Batcher.Limits CHECKOUTS =
            new Batcher.Limits(2, CARTS_IN_A_BATCH, 3000, Duration.ofSeconds(5));
    private static final Batcher.Limits CARTS = new Batcher.Limits(2, CARTS_IN_A_BATCH, 1000, Duration.ofMillis(200));

    /** A batch is small, since a buyer without a ticket takes a few queries of their own. */
    private static final Batcher.Limits STANDINGS = new Batcher.Limits(2, 100, 3000, Duration.ofSeconds(5));

    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Answer BUSY = Answer.of(Problem.overloaded("Too many requests of this kind are waiting."));

    private final Upstreams upstreams;
    private final Map<Traffic, Semaphore> places = new EnumMap<>(Traffic.class);
    private final LoadingCache<Lane, Batcher<Member, Answer>> batchers = Caffeine.newBuilder()
            .maximumSize(MAX_LANES)
            .expireAfterAccess(Duration.ofMinutes(1))
            .executor(Runnable::run)
            .build(lane -> newBatcher(lane.kind()));

    Lanes(Upstreams upstreams) {
        this.upstreams = upstreams;
        for (Traffic traffic : Traffic.values()) {
            places.put(traffic, new Semaphore(MAX_WAITING));
        }
    }

    private record Lane(Kind kind, String saleId) {}

    /** Gives the request's answer, or {@link RequestBatch#SEND_ALONE}. */
    public Mono<Answer> ask(Kind kind, Member request) {
        return ask(kind, Ids.saleOrCart(request.orderId()), request);
    }

    /** As above, for a request that is about a sale and has no order. */
    public Mono<Answer> ask(Kind kind, String saleId, Member request) {
        return upstreams.has(serviceOf(kind))
                ? batchers.get(new Lane(kind, saleId)).ask(request)
                : Mono.just(RequestBatch.SEND_ALONE);
    }

    private Batcher<Member, Answer> newBatcher(Kind kind) {
        Semaphore shared = Objects.requireNonNull(places.get(kind.traffic()));
        return switch (kind) {
            // These wait only briefly and then go alone. One cart whose products must be read from MySQL can hold up
            // a batch of others that need only Redis.
            case CART_READS, CART_EDITS ->
                new Batcher<>(CARTS, shared, RequestBatch.SEND_ALONE, all -> send(kind, all));
            case CHECKOUTS -> new Batcher<>(CHECKOUTS, shared, BUSY, all -> send(kind, all));
            case STANDINGS -> new Batcher<>(STANDINGS, shared, BUSY, all -> send(kind, all));
            default -> new Batcher<>(ORDERS, shared, BUSY, all -> send(kind, all));
        };
    }

    /** If no instance takes the batch, each request goes alone. An instance of an older version knows no batches. */
    private Mono<List<Answer>> send(Kind kind, List<Member> members) {
        String service = serviceOf(kind);
        return upstreams
                .client(service, kind.traffic())
                .post(RequestBatch.PATH + kind, new RequestBatch(members), TIMEOUT)
                .map(reply -> RequestBatch.readReply(reply.body()))
                .onErrorResume(fault -> Mono.just(Collections.nCopies(
                        members.size(),
                        fault instanceof io.netty.handler.timeout.ReadTimeoutException
                                ? Answer.of(Problem.unavailable("The " + service + " service"))
                                : RequestBatch.SEND_ALONE)));
    }

    private static String serviceOf(Kind kind) {
        return switch (kind) {
            case CART_READS, CART_EDITS, CHECKOUTS -> "cart";
            case STANDINGS -> "seckill";
            default -> "order";
        };
    }
}
