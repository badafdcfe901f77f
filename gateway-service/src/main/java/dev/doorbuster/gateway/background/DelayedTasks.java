package dev.doorbuster.gateway.background;

import dev.doorbuster.common.problem.FaultLog;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.stereotype.Component;

/** One thread for the tasks that collect what requests have counted, and send it to Redis. They must not block. */
@Component
public class DelayedTasks implements AutoCloseable {
    private final FaultLog faults = new FaultLog(DelayedTasks.class);
    private final ScheduledExecutorService thread =
            new ScheduledThreadPoolExecutor(1, new ThreadPoolExecutor.DiscardPolicy());

    /** Returns a trigger. The task runs {@code delayMs} after it is pulled, and once for all pulls until then. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own fault.
    public Runnable trigger(long delayMs, Runnable task) {
        AtomicBoolean scheduled = new AtomicBoolean();
        Runnable run = () -> {
            scheduled.set(false);
            try {
                task.run();
            } catch (RuntimeException fault) {
                faults.warn("A background task failed", fault);
            }
        };
        return () -> {
            if (!scheduled.get() && scheduled.compareAndSet(false, true)) {
                thread.schedule(run, delayMs, TimeUnit.MILLISECONDS);
            }
        };
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
