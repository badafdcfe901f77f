package dev.doorbuster.cart.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.cart.cart.Owner;
import dev.doorbuster.cart.view.CartView;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.request.StrictJson;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;

/** One device's stream. At most one push is under way, and it sends the cart as it is by then. */
final class CartStream {
    /** The device then connects again, which checks its token again. */
    private static final Duration LIFE = Duration.ofMinutes(5);
    /** Keeps proxies from closing the stream, finds devices that have gone, and brings new prices and availability. */
    private static final Duration QUIET = Duration.ofSeconds(10);

    static final Comparator<CartStream> OLDEST_FIRST = Comparator.comparingLong(stream -> stream.openedNanos);

    final Caller shopper;
    final SseEmitter emitter = new SseEmitter(LIFE.plus(QUIET).toMillis());

    private final long openedNanos = System.nanoTime();
    private final AtomicBoolean pushing = new AtomicBoolean();
    private volatile long pushedNanos = openedNanos;
    private volatile long sentVersion;
    private volatile String sentDigest = "";

    CartStream(Caller shopper) {
        this.shopper = shopper;
    }

    String owner() {
        return Owner.of(shopper);
    }

    /** True if the caller is to push. */
    boolean claimIfDue(long latestVersion) {
        boolean due = latestVersion > sentVersion || System.nanoTime() - pushedNanos > QUIET.toNanos();
        return due && pushing.compareAndSet(false, true);
    }

    void push(Supplier<CartView> latest) throws IOException {
        try {
            pushedNanos = System.nanoTime();
            if (pushedNanos - openedNanos > LIFE.toNanos()) {
                emitter.complete();
                return;
            }
            CartView cart = latest.get();
            String json = StrictJson.MAPPER.writeValueAsString(cart);
            String digest = Ids.hash(json);
            emitter.send(
                    digest.equals(sentDigest)
                            ? SseEmitter.event().comment("")
                            : SseEmitter.event()
                                    .name("cart")
                                    .id(Long.toString(cart.version()))
                                    .data(json.getBytes(UTF_8)));
            sentVersion = cart.version();
            sentDigest = digest;
        } finally {
            pushing.set(false);
        }
    }
}
