package dev.doorbuster.cart.events;

import dev.doorbuster.cart.cart.Owner;
import dev.doorbuster.cart.persistence.CartHashes;
import dev.doorbuster.cart.persistence.Carts;
import dev.doorbuster.cart.view.CartView;
import dev.doorbuster.cart.view.ShowCart;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.problem.Problem;
import jakarta.annotation.PreDestroy;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;

/** This instance's open streams. It polls their carts' versions, which unlike a broadcast cannot miss a change. */
@Component
class CartStreams {
    /** Guests, whose tokens cost nothing, get none of the second half. */
    private static final int MAX_STREAMS = 1000;

    private static final int MAX_PER_CART = 10;
    /** A device that does not read holds one until its write times out. */
    private static final int THREADS = 32;

    private final FaultLog faults = new FaultLog(CartStreams.class);
    private final Set<CartStream> streams = ConcurrentHashMap.newKeySet();
    /** Its queue has at most one entry for each stream. */
    private final ExecutorService pushers = Executors.newFixedThreadPool(THREADS);

    private final Carts carts;
    private final CartHashes hashes;
    private final ShowCart show;

    CartStreams(Carts carts, CartHashes hashes, ShowCart show) {
        this.carts = carts;
        this.hashes = hashes;
        this.show = show;
    }

    SseEmitter open(Caller shopper) throws IOException {
        CartStream stream = new CartStream(shopper);
        stream.push(() -> view(shopper));
        admit(stream);
        stream.emitter.onCompletion(() -> streams.remove(stream));
        stream.emitter.onTimeout(stream.emitter::complete);
        return stream.emitter;
    }

    @Scheduled(fixedDelay = 200)
    void poll() {
        Map<String, Long> versions = versions();
        for (CartStream stream : streams) {
            if (stream.claimIfDue(versions.getOrDefault(stream.owner(), 0L))) {
                pushers.execute(() -> push(stream));
            }
        }
    }

    /** Before the web server waits for its requests to end. The devices connect again, to another instance. */
    @EventListener(ContextClosedEvent.class)
    void closeAll() {
        streams.forEach(stream -> stream.emitter.complete());
    }

    @PreDestroy
    void stop() {
        pushers.shutdownNow();
    }

    /** A device that has gone is noticed only by writing to it, so a cart's oldest stream makes room for a new one. */
    private synchronized void admit(CartStream stream) {
        List<CartStream> ofCart = streams.stream()
                .filter(open -> open.owner().equals(stream.owner()))
                .sorted(CartStream.OLDEST_FIRST)
                .toList();
        if (ofCart.size() >= MAX_PER_CART) {
            streams.remove(ofCart.get(0));
            pushers.execute(ofCart.get(0).emitter::complete);
        } else if (streams.size() >= (stream.shopper.guest() ? MAX_STREAMS / 2 : MAX_STREAMS)) {
            throw Problem.overloaded("Too many event streams are open. Read the cart instead.")
                    .raise();
        }
        streams.add(stream);
    }

    private Map<String, Long> versions() {
        try {
            return hashes.versions(streams.stream().map(CartStream::owner).collect(Collectors.toSet()));
        } catch (DataAccessException redisAway) {
            // No cart can change meanwhile, and the streams are still kept alive.
            return Map.of();
        }
    }

    private void push(CartStream stream) {
        try {
            stream.push(() -> view(stream.shopper));
        } catch (IOException | IllegalStateException gone) {
            streams.remove(stream);
        } catch (RuntimeException e) {
            faults.warn("Could not read a cart for its stream", e);
            streams.remove(stream);
            stream.emitter.complete();
        }
    }

    private CartView view(Caller shopper) {
        return show.of(shopper, carts.read(Owner.of(shopper)));
    }
}
