package dev.doorbuster.common.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.common.gate.Timing;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.data.redis.connection.MessageListener;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.scheduling.annotation.Scheduled;

/** Listens to Redis channels. A message can be lost, so every listener also needs a timer or an expiry. */
public class Broadcasts {
    private final RedisConnectionFactory redis;
    private final Map<String, MessageListener> notYetSubscribed = new ConcurrentHashMap<>();

    Broadcasts(RedisConnectionFactory redis) {
        this.redis = redis;
    }

    /** Returns at once, because a start must not need Redis. A channel has one listener. */
    public void listen(String channel, MessageListener listener) {
        notYetSubscribed.put(channel, listener);
    }

    /** Once subscribed, Lettuce subscribes again by itself after each reconnect. */
    @Scheduled(fixedDelay = Timing.RECHECK_MS)
    void subscribeOnce() {
        notYetSubscribed.forEach((channel, listener) -> {
            RedisConnection connection = redis.getConnection();
            try {
                connection.subscribe(listener, channel.getBytes(UTF_8));
                notYetSubscribed.remove(channel);
            } catch (RuntimeException e) {
                connection.close();
                throw e;
            }
        });
    }
}
