package dev.doorbuster.cart.checkout;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.persistence.CartWriters;
import dev.doorbuster.cart.persistence.Carts;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.web.Outage;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Takes the lines that have been checked out from many carts at once. */
@Component
class RemoveBought {
    private final FaultLog faults = new FaultLog(RemoveBought.class);
    private final Carts carts;
    private final CartWriters writers;

    RemoveBought(Carts carts, CartWriters writers) {
        this.carts = carts;
        this.writers = writers;
    }

    /** Returns the owners whose carts now have no bought line. The sweeper comes back for the others. */
    Set<String> from(List<String> owners) {
        Set<String> done = ConcurrentHashMap.newKeySet();
        try {
            List<Cart> before = carts.cached(owners, any -> true).stream()
                    .flatMap(Optional::stream)
                    .toList();
            List<Cart> after = carts.withoutBought(before);
            writers.atOnce(IntStream.range(0, before.size()).boxed().toList(), i -> {
                Cart cart = before.get(i);
                return (after.get(i).equals(cart) || carts.tryChange(cart, after.get(i))) && done.add(cart.owner());
            });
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
}
