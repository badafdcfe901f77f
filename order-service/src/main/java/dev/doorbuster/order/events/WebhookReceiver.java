package dev.doorbuster.order.events;

import com.standardwebhooks.Webhook;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.LongConsumer;

/** One signed request for each event. Only a 2xx answer counts; a redirect is not followed. */
final class WebhookReceiver implements Receiver {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    /** After this long we stop and store the position, before another instance may take over the cursor. */
    private static final Duration SEND_FOR = Duration.ofSeconds(2);

    private final SignedPost post;

    WebhookReceiver(URI url, Webhook signer, Clock clock) {
        this.post = new SignedPost(url, signer, TIMEOUT, clock);
    }

    @Override
    public String name() {
        return "webhook";
    }

    @Override
    public void send(List<Event> events, LongConsumer arrived) throws IOException, InterruptedException {
        long startNanos = System.nanoTime();
        for (int i = 0; i < events.size() && System.nanoTime() - startNanos < SEND_FOR.toNanos(); i++) {
            Event event = events.get(i);
            post.send(event.id(), event.toJson());
            arrived.accept(event.position());
        }
    }
}
