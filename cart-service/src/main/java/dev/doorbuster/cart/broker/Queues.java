package dev.doorbuster.cart.broker;

import org.springframework.amqp.core.Declarables;
import org.springframework.amqp.core.QueueBuilder;
import org.springframework.amqp.core.QueueBuilder.Overflow;

/** The two queues. A broker refuses to redeclare a queue with other limits, so new limits need new names. */
final class Queues {
    static final String CARTS = "doorbuster.carts";
    static final String DEAD_LETTERS = "doorbuster.carts.dead";

    private static final int MOST_BATCHES = 1_000;
    private static final int MOST_BYTES = 64 << 20;

    private Queues() {}

    static Declarables both() {
        return new Declarables(
                bounded(CARTS)
                        // A refused batch is stored directly, which slows FlushCarts to MySQL's pace.
                        .overflow(Overflow.rejectPublish)
                        .deadLetterExchange("")
                        .deadLetterRoutingKey(DEAD_LETTERS)
                        .build(),
                bounded(DEAD_LETTERS).overflow(Overflow.dropHead).build());
    }

    private static QueueBuilder bounded(String name) {
        return QueueBuilder.durable(name).maxLength(MOST_BATCHES).maxLengthBytes(MOST_BYTES);
    }
}
