package dev.doorbuster.cart.catalogue;

import dev.doorbuster.common.problem.FaultLog;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.timelimiter.TimeLimiter;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import jakarta.annotation.PreDestroy;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/**
 * Runs the MySQL reads that only serve to show a cart. They have a time limit, a circuit breaker and threads of their
 * own, so that a slow or absent database does not hold up the shopper.
 */
@Component
public class LookUps {
    private static final Duration LIMIT = Duration.ofMillis(500);
    private static final int THREADS = 4;
    private static final int MAX_WAITING = 500;

    private final FaultLog faults = new FaultLog(LookUps.class);
    private final TimeLimiter timeLimiter = TimeLimiter.of(LIMIT);
    private final CircuitBreaker breaker = CircuitBreaker.of(
            "look-ups",
            CircuitBreakerConfig.custom()
                    .failureRateThreshold(50)
                    .slidingWindowSize(20)
                    .minimumNumberOfCalls(6)
                    .waitDurationInOpenState(Duration.ofSeconds(1))
                    .permittedNumberOfCallsInHalfOpenState(1)
                    .writableStackTraceEnabled(false)
                    .build());
    private final ExecutorService threads =
            new ThreadPoolExecutor(THREADS, THREADS, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(MAX_WAITING));

    private final Counter failures;

    LookUps(MeterRegistry metrics) {
        this.failures = metrics.counter("doorbuster.cart.lookup.failures");
        metrics.gauge(
                "doorbuster.breaker.open",
                Tags.of("to", "mysql"),
                breaker,
                it -> it.getState() == CircuitBreaker.State.CLOSED ? 0 : 1);
    }

    /** Empty if the query failed, took too long or was not tried. */
    public <T> Optional<T> attempt(Callable<T> query) {
        try {
            return Optional.of(
                    breaker.executeCallable(() -> timeLimiter.executeFutureSupplier(() -> threads.submit(query))));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } catch (Exception e) {
            failures.increment();
            faults.warn("A look-up failed; carts are shown from cached data", e);
            return Optional.empty();
        }
    }

    @PreDestroy
    void stop() {
        threads.shutdownNow();
    }
}
