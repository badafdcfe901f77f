package dev.doorbuster.common.jobs;

import dev.doorbuster.common.gate.GateScripts;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.data.redis.connection.Message;
import org.springframework.data.redis.connection.MessageListener;
import org.springframework.data.redis.connection.SubscriptionListener;

/** Wakes the jobs when a gate's script has sent a signal. */
public class SaleSignals implements MessageListener, SubscriptionListener {
    private final RunningSales running;
    private final ApplicationEventPublisher listeners;

    SaleSignals(Broadcasts broadcasts, RunningSales running, ApplicationEventPublisher listeners) {
        this.running = running;
        this.listeners = listeners;
        broadcasts.listen(GateScripts.SIGNALS, this);
    }

    /** The event that Redis has been reached, for the first time or after an outage. */
    public record Subscribed() {}

    @Override
    public void onMessage(Message message, byte @Nullable [] pattern) {
        running.wakeJobs();
    }

    @Override
    public void onChannelSubscribed(byte[] channel, long count) {
        listeners.publishEvent(new Subscribed());
    }
}
