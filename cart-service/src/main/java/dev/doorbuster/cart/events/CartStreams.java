package dev.doorbuster.cart.events;

import dev.doorbuster.cart.cart.Owner;
import dev.doorbuster.cart.persistence.CartHashes;
import dev.doorbuster.cart.persistence.Carts;
import dev.doorbuster.cart.view.CartView;
import dev.doorbuster.cart.view.ShowCart;
import dev.doorbuster.common.identity.Access;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.SaleJobs;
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
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;

/**
 * Serves {@code GET /cart/events}. While any stream is open, it reads their carts' versions from Redis every 200 ms.
 * Unlike a broadcast, that cannot miss a change, and costs an edit nothing.
 */
@RestController
class CartStreams {
    /** Each takes 130 KB of the heap. Anyone can get a guest token, so guests are refused once half are open. */
    private static final int MAX_STREAMS = 500;

    private static final int MAX_PER_CART = 10;
    /** A device that has stopped reading holds a thread until the write times out. */
    private static final int THREADS = 32;

    private final FaultLog faults = new FaultLog(CartStreams.class);
    private final Set<CartStream> streams = ConcurrentHashMap.newKeySet();
    /** Its queue has at most one entry for each stream. */
    private final ExecutorService pushers = Executors.newFixedThreadPool(THREADS);

    private final Carts carts;
    private final CartHashes hashes;
    private final ShowCart show;
    private final SaleJobs poll;

    CartStreams(Carts carts, CartHashes hashes, ShowCart show, JobThreads threads) {
        this.carts = carts;
        this.hashes = hashes;
        this.show = show;
        this.poll = threads.create(CartStreams.class, 1, 200);
    }

    @GetMapping(Access.CART + "/events")
    ResponseEntity<SseEmitter> open(Caller shopper) throws IOException {
        CartStream stream = new CartStream(shopper);
        stream.push(() -> view(shopper));
        admit(stream);
        stream.emitter.onCompletion(() -> streams.remove(stream));
        stream.emitter.onTimeout(stream.emitter::complete);
        poll.submit(this::pushChanges);
        // Without this header, nginx holds events back until its buffer is full.
        return ResponseEntity.ok().header("X-Accel-Buffering", "no").body(stream.emitter);
    }

    private void pushChanges() {
        if (!streams.isEmpty()) {
            poll.submit(this::pushChanges);
        }
        Map<String, Long> versions = versions();
        for (CartStream stream : streams) {
            if (stream.startPushIfDue(versions.getOrDefault(stream.owner(), 0L))) {
                pushers.execute(() -> push(stream));
            }
        }
    }

    /** Ends the streams before the web server waits for open requests. The devices reconnect to another instance. */
    @EventListener(ContextClosedEvent.class)
    void closeAll() {
        streams.forEach(stream -> stream.emitter.complete());
    }

    @PreDestroy
    void stop() {
        pushers.shutdownNow();
    }

    /** We notice that a device has gone only when a write fails. So at a cart's limit, its oldest stream makes room. */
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
            // No cart can change without Redis, but the streams still need their keep-alive comments.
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
