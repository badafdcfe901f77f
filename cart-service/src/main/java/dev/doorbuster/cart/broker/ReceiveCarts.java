package dev.doorbuster.cart.broker;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.persistence.StoreCarts;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.web.Outage;
import java.time.Duration;
import java.util.List;
import org.springframework.amqp.AmqpRejectAndDontRequeueException;
import org.springframework.amqp.ImmediateRequeueAmqpException;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.core.MessageListener;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import tools.jackson.databind.json.JsonMapper;

/** Stores each batch. After three tries it goes back to the queue if a store is away, and else to the dead letters. */
final class ReceiveCarts implements MessageListener {
    private final FaultLog faults = new FaultLog(ReceiveCarts.class);
    private final RetryTemplate tries = new RetryTemplate(
            RetryPolicy.builder().maxRetries(2).delay(Duration.ofMillis(500)).build());
    private final StoreCarts store;
    private final Batches batches;

    ReceiveCarts(StoreCarts store, Batches batches) {
        this.store = store;
        this.batches = batches;
    }

    @Override
    public void onMessage(Message message) {
        try {
            List<Cart> carts = List.of(JsonMapper.shared().readValue(message.getBody(), Cart[].class));
            tries.invoke(() -> store.store(carts));
        } catch (RuntimeException fault) {
            if (Outage.is(fault)) {
                faults.warn("A batch of carts goes back to the queue", fault);
                batches.requeued().increment();
                throw new ImmediateRequeueAmqpException(fault);
            }
            faults.warn("A message goes to " + Queues.DEAD_LETTERS, fault);
            batches.deadLettered().increment();
            throw new AmqpRejectAndDontRequeueException(fault);
        }
    }
}
