package dev.doorbuster.inventory.product;

import dev.doorbuster.common.catalogue.ProductCopies;
import dev.doorbuster.common.problem.FaultLog;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.stereotype.Component;

/**
 * Deletes the cart service's cached copies of a product before and after a change, and once more 750 ms later.
 *
 * <p>The last deletion is for a cart that read the old row just before the commit and cached it just after. If Redis is
 * down, nothing is deleted, and the copies expire by themselves.
 */
@Component
public class DoubleDelete {
    /** This must be longer than the time that the cart service allows for reading a product. */
    private static final Duration DELAY = Duration.ofMillis(750);

    private final FaultLog faults = new FaultLog(DoubleDelete.class);
    private final StringRedisTemplate redis;
    private final TaskScheduler scheduler;

    DoubleDelete(StringRedisTemplate redis, TaskScheduler scheduler) {
        this.redis = redis;
        this.scheduler = scheduler;
    }

    <T> T around(String sku, Supplier<T> change) {
        delete(List.of(sku));
        try {
            return change.get();
        } finally {
            // This runs after a failure too, because a commit that reported an error may still have happened.
            after(List.of(sku));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failure.
    public void after(List<String> skus) {
        scheduler.schedule(() -> delete(skus), scheduler.getClock().instant().plus(DELAY));
        delete(skus);
    }

    private void delete(List<String> skus) {
        try {
            ProductCopies.withdraw(redis, skus);
        } catch (DataAccessException e) {
            faults.warn("Carts may show a product as it was until its cached copy expires", e);
        }
    }
}
