package dev.doorbuster.inventory.product;

import dev.doorbuster.common.catalogue.ProductCopies;
import dev.doorbuster.common.problem.FaultLog;
import java.time.Duration;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.stereotype.Component;

/**
 * Withdraws a product's cached copies around a change, and again a moment later: a reader that fetched the old row
 * just before the commit may have cached it just after. If Redis is away, the copies lapse by themselves.
 */
@Component
class DoubleDelete {
    /** Longer than the time limit of a cart's look-up. */
    private static final Duration DELAY = Duration.ofMillis(750);

    private final FaultLog faults = new FaultLog(DoubleDelete.class);
    private final StringRedisTemplate redis;
    private final TaskScheduler scheduler;

    DoubleDelete(StringRedisTemplate redis, TaskScheduler scheduler) {
        this.redis = redis;
        this.scheduler = scheduler;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failure.
    <T> T around(String sku, Supplier<T> change) {
        withdraw(sku);
        try {
            return change.get();
        } finally {
            // Also after a failure, since a commit's outcome can be unknown.
            withdraw(sku);
            scheduler.schedule(
                    () -> withdraw(sku), scheduler.getClock().instant().plus(DELAY));
        }
    }

    private void withdraw(String sku) {
        try {
            ProductCopies.withdraw(redis, sku);
        } catch (DataAccessException e) {
            faults.warn("Carts may show a product as it was until its cached copy lapses", e);
        }
    }
}
