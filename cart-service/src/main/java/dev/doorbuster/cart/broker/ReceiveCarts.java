package dev.doorbuster.cart.broker;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.persistence.StoreCarts;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.web.Outage;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import org.springframework.amqp.AmqpRejectAndDontRequeueException;
import org.springframework.amqp.ImmediateRequeueAmqpException;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.core.MessageListener;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import tools.jackson.databind.json.JsonMapper;

/** Stores each batch. After three failures it is requeued if MySQL or Redis is away, and otherwise dead-lettered. */
final class ReceiveCarts implements MessageListener {
    private final FaultLog faults = new FaultLog(ReceiveCarts.class);
    private final RetryTemplate tries = new RetryTemplate(
            RetryPolicy.builder().maxRetries(2).delay(Duration.ofMillis(500)).build());
    private final StoreCarts store;
    private final Counter requeued;
    private final Counter deadLettered;

    ReceiveCarts(StoreCarts store, MeterRegistry metrics) {
        this.store = store;
        this.requeued = metrics.counter("doorbuster.cart.batches", "way", "requeued");
        this.deadLettered = metrics.counter("doorbuster.cart.batches", "way", "dead-lettered");
    }

    @Override
    public void onMessage(Message message) {
        try {
            List<Cart> carts = List.of(JsonMapper.shared().readValue(message.getBody(), Cart[].class));
            tries.invoke(() -> store.store(carts));
        } catch (RuntimeException fault) {
            if (Outage.is(fault)) {
                faults.warn("A batch of carts goes back to the queue", fault);
                requeued.increment();
                throw new ImmediateRequeueAmqpException(fault);
            }
            faults.warn("A message goes to " + BrokerConfiguration.DEAD_LETTERS, fault);
            deadLettered.increment();
            throw new AmqpRejectAndDontRequeueException(fault);
        }
    }
}
