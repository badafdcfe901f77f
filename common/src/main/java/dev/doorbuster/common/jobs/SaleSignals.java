package dev.doorbuster.common.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.common.gate.Timing;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.data.redis.connection.Message;
import org.springframework.data.redis.connection.MessageListener;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.SubscriptionListener;
import org.springframework.scheduling.annotation.Scheduled;

/** Wakes the jobs when a gate's script has sent a signal. Once subscribed, Lettuce subscribes again after each reconnect. */
public class SaleSignals implements MessageListener, SubscriptionListener {
    private final RedisConnectionFactory redis;
    private final RunningSales running;
    private final ApplicationEventPublisher listeners;
    private volatile boolean subscribed;

    SaleSignals(RedisConnectionFactory redis, RunningSales running, ApplicationEventPublisher listeners) {
        this.redis = redis;
        this.running = running;
        this.listeners = listeners;
    }

    /** The event that Redis has been reached, for the first time or after an outage. */
    public record Subscribed() {}

    /** This is not done at start-up, which must not need Redis. */
    @Scheduled(fixedDelay = Timing.RECHECK_MS)
    void subscribeOnce() {
        if (!subscribed) {
            RedisConnection connection = redis.getConnection();
            try {
                connection.subscribe(this, GateScripts.SIGNALS.getBytes(UTF_8));
                subscribed = true;
            } catch (RuntimeException e) {
                connection.close();
                throw e;
            }
        }
    }

    @Override
    public void onMessage(Message message, byte @Nullable [] pattern) {
        running.wakeJobs();
    }

    @Override
    public void onChannelSubscribed(byte[] channel, long count) {
        listeners.publishEvent(new Subscribed());
    }
}
