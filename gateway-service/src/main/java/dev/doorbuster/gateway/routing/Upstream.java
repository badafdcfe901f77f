package dev.doorbuster.gateway.routing;

import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.reactor.circuitbreaker.operator.CircuitBreakerOperator;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Mono;

/**
 * The instances of one service, each behind its own circuit breaker. A call goes to the least busy instance, so few
 * calls get stuck in a frozen one. A call that loses its connection goes to the next instance. That is safe because
 * every route but the import is idempotent.
 */
public final class Upstream {
    private static final Logger log = LoggerFactory.getLogger(Upstream.class);
    /** The defaults need 100 calls to open and stay open for 60 s, longer than a sale. */
    private static final CircuitBreakerConfig BREAKER = CircuitBreakerConfig.custom()
            .slidingWindowSize(10)
            .minimumNumberOfCalls(4)
            .waitDurationInOpenState(Duration.ofSeconds(1))
            .permittedNumberOfCallsInHalfOpenState(1)
            .writableStackTraceEnabled(false)
            .build();

    private static final Duration AVOIDED_FOR = Duration.ofSeconds(1);

    private final List<Instance> instances;
    private final AtomicInteger turn = new AtomicInteger();

    /** {@code cutOff} is true if a breaker has opened, for any kind of traffic, and no call has succeeded since. */
    private record Instance(
            URI url, CircuitBreaker breaker, AtomicInteger calls, AtomicBoolean cutOff, AtomicLong avoidedUntilNanos) {
        static Instance of(String name, URI url, AtomicBoolean cutOff) {
            CircuitBreaker breaker = CircuitBreaker.of(name + " at " + url, BREAKER);
            breaker.getEventPublisher().onStateTransition(event -> {
                cutOff.set(event.getStateTransition().getToState() != CircuitBreaker.State.CLOSED);
                log.warn("{}: {}", breaker.getName(), event.getStateTransition());
            });
            return new Instance(url, breaker, new AtomicInteger(), cutOff, new AtomicLong(System.nanoTime()));
        }

        <T> Mono<T> send(Function<URI, Mono<T>> request) {
            return Mono.using(calls::incrementAndGet, busy -> request.apply(url), busy -> calls.decrementAndGet())
                    .doOnSuccess(answer -> cutOff.set(false));
        }

        /** An instance that is avoided counts as busier than any other. */
        long load(long nowNanos) {
            return calls.get() + (avoidedUntilNanos.get() - nowNanos > 0 ? (long) Integer.MAX_VALUE : 0);
        }
    }

    Upstream(String service, List<URI> urls) {
        if (urls.isEmpty() || urls.stream().anyMatch(url -> url.getHost() == null)) {
            throw new IllegalArgumentException("Set DOORBUSTER_" + service.toUpperCase(Locale.ROOT)
                    + "_URLS to the service's instances, such as http://127.0.0.1:8090, separated by commas.");
        }
        this.instances = urls.stream()
                .map(url -> Instance.of(service, url, new AtomicBoolean()))
                .toList();
    }

    /** The same instances, with breakers of their own. */
    Upstream(String name, Upstream sameService) {
        this.instances = sameService.instances.stream()
                .map(instance -> Instance.of(name, instance.url(), instance.cutOff()))
                .toList();
    }

    /** For the next second, calls go to the other instances if there are any. */
    void avoid(URI url) {
        instances.stream()
                .filter(instance -> instance.url().equals(url))
                .forEach(instance -> instance.avoidedUntilNanos().set(System.nanoTime() + AVOIDED_FOR.toNanos()));
    }

    int size() {
        return instances.size();
    }

    void reportBreakers(String service, MeterRegistry metrics) {
        instances.forEach(instance -> metrics.gauge(
                "doorbuster.breaker.open",
                Tags.of(
                        "to",
                        service,
                        "address",
                        instance.url().getHost() + ":" + instance.url().getPort()),
                instance.cutOff(),
                cutOff -> cutOff.get() ? 1 : 0));
    }

    public <T> Mono<T> call(Function<URI, Mono<T>> request) {
        // One more try than there are instances: even a single one may just have closed an idle connection.
        return inTurn(
                instance -> instance.send(request).transformDeferred(CircuitBreakerOperator.of(instance.breaker())),
                instances.size(),
                Upstream::isUnreachable);
    }

    /**
     * For a request that must not arrive twice: it goes to the next instance only if no connection was made. It may take
     * minutes, so it is never a breaker's trial call.
     */
    <T> Mono<T> callOnce(Function<URI, Mono<T>> request) {
        return inTurn(instance -> instance.send(request), instances.size() - 1, ConnectException.class::isInstance);
    }

    /** Tries the least busy instance, and then those after it. */
    private <T> Mono<T> inTurn(Function<Instance, Mono<T>> send, int retries, Predicate<Throwable> retryable) {
        return Mono.defer(() -> {
            int first = leastBusy();
            Mono<T> tries = send.apply(instances.get(first));
            for (int retry = 1; retry <= retries; retry++) {
                Instance next = instances.get((first + retry) % instances.size());
                tries = tries.onErrorResume(retryable, fault -> send.apply(next));
            }
            return tries;
        });
    }

    private int leastBusy() {
        int first = Math.floorMod(turn.getAndIncrement(), instances.size());
        int best = first;
        long nowNanos = System.nanoTime();
        for (int i = 1; i < instances.size(); i++) {
            int other = (first + i) % instances.size();
            if (instances.get(other).load(nowNanos) < instances.get(best).load(nowNanos)) {
                best = other;
            }
        }
        return best;
    }

    /** A timeout is not retried: the caller has waited long enough. */
    private static boolean isUnreachable(Throwable fault) {
        return fault instanceof CallNotPermittedException
                || fault instanceof IOException
                || fault instanceof reactor.netty.channel.AbortedException;
    }
}
