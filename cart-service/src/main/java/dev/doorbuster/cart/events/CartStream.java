package dev.doorbuster.cart.events;

import dev.doorbuster.cart.cart.Owner;
import dev.doorbuster.cart.view.CartView;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.request.Sha256;
import dev.doorbuster.common.request.StrictJson;
import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;

/** One device's stream. At most one push is under way, and it sends the cart as it is by then. */
final class CartStream {
    /** A stream ends after this time, so that the device reconnects and its token is checked again. */
    private static final Duration LIFE = Duration.ofMinutes(5);
    /** A push this often keeps proxies open, finds devices that have gone, and brings new prices and stock. */
    private static final Duration MAX_SILENCE = Duration.ofSeconds(10);

    static final Comparator<CartStream> OLDEST_FIRST = Comparator.comparingLong(stream -> stream.openedNanos);

    final Caller shopper;
    final SseEmitter emitter = new SseEmitter(LIFE.plus(MAX_SILENCE).toMillis());

    private final long openedNanos = System.nanoTime();
    private final AtomicBoolean pushing = new AtomicBoolean();
    private volatile long pushedNanos = openedNanos;
    private volatile long sentVersion;
    private byte[] sentDigest = {};

    CartStream(Caller shopper) {
        this.shopper = shopper;
    }

    String owner() {
        return Owner.of(shopper);
    }

    /** If this returns true, the caller must call {@link #push}. */
    boolean startPushIfDue(long latestVersion) {
        boolean due = latestVersion > sentVersion || System.nanoTime() - pushedNanos > MAX_SILENCE.toNanos();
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
            // The JSON can have megabytes, so it is written twice rather than held in memory.
            MessageDigest sha = Sha256.digest();
            StrictJson.MAPPER.writeValue(new DigestOutputStream(OutputStream.nullOutputStream(), sha), cart);
            byte[] digest = sha.digest();
            emitter.send(
                    Arrays.equals(digest, sentDigest)
                            ? SseEmitter.event().comment("")
                            : SseEmitter.event()
                                    .name("cart")
                                    .id(Long.toString(cart.version()))
                                    .data(cart, MediaType.APPLICATION_JSON));
            sentVersion = cart.version();
            sentDigest = digest;
        } finally {
            pushing.set(false);
        }
    }
}
