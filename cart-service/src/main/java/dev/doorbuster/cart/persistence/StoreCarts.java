package dev.doorbuster.cart.persistence;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.common.ledger.Transactions;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.springframework.stereotype.Component;

/** Writes a batch of carts to MySQL. Batches may come twice and in any order, since only a newer version counts. */
@Component
public class StoreCarts {
    private final Transactions transactions;
    private final CartRows rows;
    private final DirtyCarts dirty;
    private final DistributionSummary batchSizes;

    StoreCarts(Transactions transactions, CartRows rows, DirtyCarts dirty, MeterRegistry metrics) {
        this.transactions = transactions;
        this.rows = rows;
        this.dirty = dirty;
        this.batchSizes = metrics.summary("doorbuster.cart.stored.carts");
    }

    /** {@code carts} has each owner at most once. */
    public void store(List<Cart> carts) {
        if (carts.isEmpty()) {
            return;
        }
        transactions.run(() -> rows.storeIfNewer(carts));
        batchSizes.record(carts.size());
        dirty.markStored(carts);
    }
}
