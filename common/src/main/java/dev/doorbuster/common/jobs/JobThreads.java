package dev.doorbuster.common.jobs;

import java.time.Clock;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Gives each kind of background job its own threads, and stops them with the service. */
public class JobThreads {
    private final List<ExecutorService> pools = new CopyOnWriteArrayList<>();
    private final Clock clock;

    public JobThreads(Clock clock) {
        this.clock = clock;
    }

    /** Runs tasks. A test can give one that needs no thread. */
    public interface Pool {
        void runIn(long delayMs, Runnable task);
    }

    /**
     * Creates one kind of job, whose threads and log lines are named after {@code owner}.
     *
     * @param threads how many sales are worked on at once; each thread can hold a MySQL connection
     * @param gapMs jobs start only this often, so that a burst of changes costs one run; 0 starts them at once
     */
    public SaleJobs create(Class<?> owner, int threads, long gapMs) {
        return new SaleJobs(owner, gapMs, newPool(owner, threads), clock);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // SaleJobs logs a job's failure.
    protected Pool newPool(Class<?> owner, int threads) {
        ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(
                threads,
                new CustomizableThreadFactory(owner.getSimpleName() + "-"),
                new ThreadPoolExecutor.DiscardPolicy());
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        pools.add(pool);
        return (delayMs, task) -> pool.schedule(task, delayMs, TimeUnit.MILLISECONDS);
    }

    /** This comes before the connections to the stores are closed. Another instance repeats what is cut off. */
    @EventListener(ContextClosedEvent.class)
    void stop() {
        pools.forEach(ExecutorService::shutdown);
    }
}
