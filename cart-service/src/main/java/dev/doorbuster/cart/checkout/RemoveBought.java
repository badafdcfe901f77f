package dev.doorbuster.cart.checkout;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.persistence.Carts;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.web.Outage;
import jakarta.annotation.PreDestroy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.springframework.stereotype.Component;

/** Takes the lines that have been checked out from many carts at once. */
@Component
class RemoveBought {
    private final FaultLog faults = new FaultLog(RemoveBought.class);
    private final Carts carts;
    /** Redis flushes its log once for all the writes that reach it together. A caller waits for its own writes. */
    private final ExecutorService writers = Executors.newFixedThreadPool(16);

    RemoveBought(Carts carts) {
        this.carts = carts;
    }

    /** Returns the owners whose carts now have no bought line. The sweeper comes back for the others. */
    Set<String> from(List<String> owners) {
        Set<String> done = ConcurrentHashMap.newKeySet();
        try {
            List<Cart> before = carts.cached(owners, any -> true).stream()
                    .flatMap(Optional::stream)
                    .toList();
            List<Cart> after = carts.withoutBought(before);
            List<CompletableFuture<Void>> writes = new ArrayList<>();
            for (int i = 0; i < before.size(); i++) {
                Cart cart = before.get(i);
                Cart left = after.get(i);
                if (left.equals(cart)) {
                    done.add(cart.owner());
                } else {
                    writes.add(CompletableFuture.runAsync(
                            () -> {
                                if (carts.tryChange(cart, left)) {
                                    done.add(cart.owner());
                                }
                            },
                            writers));
                }
            }
            CompletableFuture.allOf(writes.toArray(CompletableFuture[]::new)).join();
        } catch (RuntimeException e) {
            faults.warn("Could not take bought lines out of a batch of carts", e);
        }
        oneByOne(owners.stream().filter(owner -> !done.contains(owner)).toList(), done);
        return done;
    }

    /** For carts that are not in Redis, or were edited meanwhile. */
    private void oneByOne(List<String> owners, Set<String> done) {
        for (String owner : owners) {
            try {
                carts.removeBought(owner);
                done.add(owner);
            } catch (RuntimeException e) {
                faults.warn("Could not take bought lines out of a cart", e);
                if (Outage.is(e)) {
                    return;
                }
            }
        }
    }

    @PreDestroy
    void stop() {
        writers.shutdown();
    }
}
