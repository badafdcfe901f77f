package dev.doorbuster.cart.signal;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.scheduling.TaskScheduler;

/**
 * Background work that runs a fixed delay after it is signalled. All signals within the delay share one run. A signal
 * during a run, or a run that fails, leads to one more run. Two runs never overlap.
 */
public final class Job {
    private final TaskScheduler scheduler;
    private final Duration delay;
    private final Runnable work;
    private final AtomicBoolean scheduledOrRunning = new AtomicBoolean();
    private volatile boolean signalled;

    public Job(TaskScheduler scheduler, Duration delay, Runnable work) {
        this.scheduler = scheduler;
        this.delay = delay;
        this.work = work;
    }

    public void signal() {
        signalled = true;
        if (scheduledOrRunning.compareAndSet(false, true)) {
            try {
                scheduler.schedule(this::run, scheduler.getClock().instant().plus(delay));
            } catch (TaskRejectedException stopping) {
                // The service is stopping. The request that signalled must still succeed.
            }
        }
    }

    private void run() {
        boolean failed = true;
        signalled = false;
        try {
            work.run();
            failed = false;
        } finally {
            scheduledOrRunning.set(false);
            if (failed || signalled) {
                signal();
            }
        }
    }
}
