package dev.doorbuster.cart.persistence;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.common.cart.Shard;
import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.SaleJobs;
import dev.doorbuster.common.problem.FaultLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Sends dirty carts to MySQL within 250 ms of an edit: through the broker if it takes them, and otherwise directly. */
@Component
class FlushCarts {
    private static final int CARTS_PER_SHARD = 500 / Shard.COUNT;
    /** A batch is sent early once it has this many lines, which bounds the memory that its statements need. */
    private static final int LINES_PER_BATCH = 12_000;

    private final FaultLog faults = new FaultLog(FlushCarts.class);
    private final DirtyCarts dirty;
    private final StoreCarts store;
    private final CartQueue queue;
    private final SaleJobs job;
    private long watchUntilNanos = System.nanoTime();

    FlushCarts(DirtyCarts dirty, StoreCarts store, Optional<CartQueue> queue, JobThreads threads) {
        this.dirty = dirty;
        this.store = store;
        this.queue = queue.orElse(carts -> false);
        this.job = threads.create(FlushCarts.class, 1, 250);
    }

    /** Every edit calls this. The timer is for the edits of an instance that has crashed or stopped. */
    @Scheduled(fixedDelay = 5000)
    void signal() {
        job.submitBatches("dirty carts", this::flushEachShardOnce);
    }

    /** Returns true if more carts may be waiting. */
    private boolean flushEachShardOnce() {
        if (System.nanoTime() - watchUntilNanos < 0) {
            signal();
        }
        boolean more = false;
        List<Cart> batch = new ArrayList<>();
        for (int shard = 0; shard < Shard.COUNT; shard++) {
            List<Cart> taken = take(new Shard(shard));
            more |= taken.size() == CARTS_PER_SHARD;
            batch.addAll(taken);
            int lines = batch.stream().mapToInt(cart -> cart.items().size()).sum();
            if (!batch.isEmpty() && (lines >= LINES_PER_BATCH || shard == Shard.COUNT - 1)) {
                // Keep looking until the lease is over, since a cart can change meanwhile, or its message get lost.
                watchUntilNanos =
                        System.nanoTime() + DirtyCarts.LEASE.plusSeconds(1).toNanos();
                signal();
                if (!queue.offer(batch)) {
                    store.store(batch);
                }
                batch = new ArrayList<>();
            }
        }
        return more;
    }

    /** In a cluster, one shard's node can be away while the others answer. */
    private List<Cart> take(Shard shard) {
        try {
            return dirty.take(shard, CARTS_PER_SHARD);
        } catch (RuntimeException e) {
            faults.warn("The carts in " + shard.dirty() + " wait for Redis", e);
            signal();
            return List.of();
        }
    }
}
