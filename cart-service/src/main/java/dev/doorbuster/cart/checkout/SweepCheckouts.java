package dev.doorbuster.cart.checkout;

import dev.doorbuster.cart.persistence.CheckoutTable;
import java.util.List;
import java.util.Set;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Visits every checkout once, and takes its lines out of the cart if a crash or a loss of Redis has left them there. */
@Component
class SweepCheckouts {
    private static final int BATCH = 200;

    private final CheckoutTable checkouts;
    private final RemoveBought removeBought;

    SweepCheckouts(CheckoutTable checkouts, RemoveBought removeBought) {
        this.checkouts = checkouts;
        this.removeBought = removeBought;
    }

    @Scheduled(fixedDelay = 250)
    void sweep() {
        while (sweepBatch() == BATCH && !Thread.currentThread().isInterrupted()) {}
    }

    private int sweepBatch() {
        List<CheckoutTable.Checkout> unswept = checkouts.unswept(BATCH);
        if (unswept.isEmpty()) {
            return 0;
        }
        Set<String> done = removeBought.from(
                unswept.stream().map(CheckoutTable.Checkout::owner).distinct().toList());
        List<CheckoutTable.Checkout> swept = unswept.stream()
                .filter(checkout -> done.contains(checkout.owner()))
                .toList();
        if (!swept.isEmpty()) {
            checkouts.markSwept(swept);
        }
        return swept.size();
    }
}
