package dev.doorbuster.order.jobs;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/** Gives each kind of job threads of its own, and stops them with the service. */
@Component
public class JobThreads {
    /** Each can hold a MySQL connection. So many sales would have to be locked at once to hold up another. */
    private static final int THREADS = 4;

    private final List<ExecutorService> pools = new CopyOnWriteArrayList<>();

    /** {@code failure} is the line to log when a job fails, with {@code %s} for the sale. */
    public SaleJobs forEachSale(String name, String failure) {
        return new SaleJobs(failure, newThreads(name));
    }

    /** The queue has at most one entry for each sale. */
    protected Executor newThreads(String name) {
        ExecutorService pool = new ThreadPoolExecutor(
                THREADS,
                THREADS,
                0,
                TimeUnit.SECONDS,
                new java.util.concurrent.LinkedBlockingQueue<>(),
                new org.springframework.scheduling.concurrent.CustomizableThreadFactory(name + "-"),
                new ThreadPoolExecutor.DiscardPolicy());
        pools.add(pool);
        return pool;
    }

    /** This comes before the connections to the stores are closed. Another instance repeats what is cut off. */
    @org.springframework.context.event.EventListener(org.springframework.context.event.ContextClosedEvent.class)
    void stop() {
        pools.forEach(ExecutorService::shutdown);
    }
}
