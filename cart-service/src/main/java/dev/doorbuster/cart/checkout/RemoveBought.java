package dev.doorbuster.cart.checkout;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.persistence.CartWriters;
import dev.doorbuster.cart.persistence.Carts;
import dev.doorbuster.cart.persistence.CheckoutTable;
import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.SaleJobs;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.web.Outage;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Subtracts bought lines from carts. The checkout does so at once. A <em>sweep</em> looks at each checkout again within
 * 250 ms, in case that failed or Redis has lost it.
 */
@Component
class RemoveBought {
    private static final int SWEEP_BATCH = 200;

    private final FaultLog faults = new FaultLog(RemoveBought.class);
    private final Carts carts;
    private final CartWriters writers;
    private final CheckoutTable checkouts;
    private final SaleJobs sweep;

    RemoveBought(Carts carts, CartWriters writers, CheckoutTable checkouts, JobThreads threads) {
        this.carts = carts;
        this.writers = writers;
        this.checkouts = checkouts;
        this.sweep = threads.create(RemoveBought.class, 1, 250);
    }

    void afterCheckout(List<String> owners) {
        sweepSoon();
        from(owners);
    }

    /** The timer is for the checkouts of an instance that crashed just after its commit. */
    @Scheduled(fixedDelay = 5000)
    void sweepSoon() {
        sweep.submitBatches("checkouts", this::sweep);
    }

    /** Returns true if more checkouts may be waiting. */
    private boolean sweep() {
        List<CheckoutTable.Checkout> unswept = checkouts.unswept(SWEEP_BATCH);
        Set<String> done = from(
                unswept.stream().map(CheckoutTable.Checkout::owner).distinct().toList());
        var swept = unswept.stream().filter(each -> done.contains(each.owner())).toList();
        if (!swept.isEmpty()) {
            checkouts.markSwept(swept);
        }
        if (swept.size() < unswept.size()) {
            sweepSoon();
        }
        return swept.size() == SWEEP_BATCH;
    }

    /** Returns the owners whose carts now have no bought line. */
    private Set<String> from(List<String> owners) {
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
        // The other carts are not in Redis, or were edited meanwhile.
        for (String owner : owners) {
            try {
                if (!done.contains(owner)) {
                    carts.removeBought(owner);
                    done.add(owner);
                }
            } catch (RuntimeException e) {
                faults.warn("Could not take bought lines out of a cart", e);
                if (Outage.is(e)) {
                    break;
                }
            }
        }
        return done;
    }
}
