package dev.doorbuster.cart.signal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.common.problem.FaultLog;
import java.time.Duration;
import java.util.function.Consumer;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.stereotype.Component;

/** Messages to all instances, through Redis. A message can be lost, so no listener may rely on messages alone. */
@Component
public record Broadcasts(StringRedisTemplate redis, TaskScheduler scheduler) {
    private static final FaultLog faults = new FaultLog(Broadcasts.class);

    public void send(String channel) {
        try {
            redis.convertAndSend(channel, "");
        } catch (DataAccessException e) {
            faults.warn("A broadcast on " + channel + " was lost", e);
        }
    }

    /** Tries in the background until Redis answers. After that, Lettuce renews the subscription by itself. */
    public void listen(String channel, Consumer<String> listener) {
        new Job(scheduler, Duration.ofSeconds(1), () -> subscribe(channel, listener)).signal();
    }

    private void subscribe(String channel, Consumer<String> listener) {
        RedisConnection connection = redis.getRequiredConnectionFactory().getConnection();
        try {
            connection.subscribe(
                    (message, pattern) -> listener.accept(new String(message.getBody(), UTF_8)),
                    channel.getBytes(UTF_8));
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
    }
}
