package dev.doorbuster.cart.broker;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.persistence.CartQueue;
import dev.doorbuster.common.problem.FaultLog;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.timelimiter.TimeLimiter;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.core.MessageBuilder;
import org.springframework.amqp.core.MessageDeliveryMode;
import org.springframework.amqp.core.MessageProperties;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.amqp.rabbit.connection.CorrelationData;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import tools.jackson.databind.json.JsonMapper;

/** Publishes a batch as one message. A late message does no harm, because only a newer version is stored. */
final class PublishCarts implements CartQueue, AutoCloseable {
    private final FaultLog faults = new FaultLog(PublishCarts.class);
    private final TimeLimiter limiter = TimeLimiter.of(Duration.ofSeconds(1));
    private final CircuitBreaker breaker = CircuitBreaker.of(
            "broker",
            CircuitBreakerConfig.custom()
                    .slidingWindowSize(4)
                    .minimumNumberOfCalls(2)
                    .failureRateThreshold(50)
                    .waitDurationInOpenState(Duration.ofSeconds(5))
                    .permittedNumberOfCallsInHalfOpenState(1)
                    .build());
    // Writing to a frozen broker blocks, and no socket timeout covers that. So a thread of its own does it.
    private final ExecutorService sender = new ThreadPoolExecutor(
            1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(1), new CustomizableThreadFactory("cart-publisher-"));
    private final RabbitTemplate template;
    private final Counter published;
    private final Counter refused;

    PublishCarts(ConnectionFactory connections, MeterRegistry metrics) {
        this.published = metrics.counter("doorbuster.cart.batches", "way", "published");
        this.refused = metrics.counter("doorbuster.cart.batches", "way", "refused");
        metrics.gauge(
                "doorbuster.breaker.open",
                Tags.of("to", "rabbitmq"),
                breaker,
                it -> it.getState() == CircuitBreaker.State.CLOSED ? 0 : 1);
        template = new RabbitTemplate(connections);
        template.setMandatory(true);
        // A broker that is short of memory stops reading from publishers; the listener must still get through.
        template.setUsePublisherConnection(true);
    }

    @Override
    public boolean offer(List<Cart> carts) {
        try {
            breaker.executeCallable(() -> limiter.executeFutureSupplier(() -> sender.submit(() -> publish(carts))));
            published.increment();
            return true;
        } catch (CallNotPermittedException open) {
            // The faults that opened it are in the log.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (Exception e) {
            faults.warn("The broker did not take a batch of carts, which is stored directly", e);
        }
        refused.increment();
        return false;
    }

    private CorrelationData publish(List<Cart> carts) throws IOException, InterruptedException, ExecutionException {
        Message message = MessageBuilder.withBody(JsonMapper.shared().writeValueAsBytes(carts))
                .setContentType(MessageProperties.CONTENT_TYPE_JSON)
                .setDeliveryMode(MessageDeliveryMode.PERSISTENT)
                .build();
        CorrelationData receipt = new CorrelationData();
        template.send("", BrokerConfiguration.CARTS, message, receipt);
        if (!receipt.getFuture().get().ack()) {
            throw new IOException("the queue is full, or the connection was lost");
        }
        // The broker also confirms a message that reached no queue, but returns it first.
        if (receipt.getReturned() != null) {
            throw new IOException("the queue " + BrokerConfiguration.CARTS + " is missing");
        }
        return receipt;
    }

    @Override
    public void close() {
        sender.shutdownNow();
    }
}
