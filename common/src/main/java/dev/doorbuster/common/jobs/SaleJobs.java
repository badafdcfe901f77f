package dev.doorbuster.common.jobs;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.common.problem.FaultLog;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One kind of job, such as storing claims. Each sale has at most one job of the kind running, and one waiting. */
public final class SaleJobs {
    /** The key of a job that is for the whole shop. */
    private static final String ALL_SALES = "all sales";

    private final FaultLog faults;
    private final long gapMs;
    private final JobThreads.Pool threads;
    /** Gaps count from here, so that two instances that get the same signal do not do the same work at the same moment. */
    private final long createdNanos = System.nanoTime();
    /** Has an entry for each sale that is queued or running. Its value is the job to run next, if there is one. */
    private final Map<String, Optional<BooleanSupplier>> next = new HashMap<>();
    /** Entries expire, so that a change which the state does not show, such as a failover of Redis, is noticed too. */
    private final Cache<String, Object> doneStates;

    SaleJobs(Class<?> owner, long gapMs, JobThreads.Pool threads, Clock clock) {
        this.faults = new FaultLog(owner);
        this.gapMs = gapMs;
        this.threads = threads;
        this.doneStates = Caffeine.newBuilder()
                .maximumSize(10_000)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .expireAfterWrite(Duration.ofSeconds(4))
                .build();
    }

    /**
     * Returns at once. The job takes the place of one that is waiting for the same sale. If it returns true it has more
     * to do, and runs again after the other sales that are waiting.
     */
    public void submitBatches(String saleId, BooleanSupplier job) {
        boolean idle;
        synchronized (next) {
            idle = next.put(saleId, Optional.of(job)) == null;
        }
        if (idle) {
            threads.runIn(untilNextStartMs(), () -> run(saleId));
        }
    }

    public void submit(String saleId, Runnable job) {
        submitBatches(saleId, () -> {
            job.run();
            return false;
        });
    }

    public void submit(Runnable job) {
        submit(ALL_SALES, job);
    }

    void submitIn(long delayMs, Runnable job) {
        threads.runIn(delayMs, () -> submit(job));
    }

    /** Skips the job for 4 s once it has returned true, unless {@code state}, such as the sale's version, changes. */
    public void submitIfChanged(String saleId, Object state, BooleanSupplier job) {
        if (!state.equals(doneStates.getIfPresent(saleId))) {
            submit(saleId, () -> {
                if (job.getAsBoolean()) {
                    doneStates.put(saleId, state);
                }
            });
        }
    }

    private void run(String saleId) {
        BooleanSupplier job;
        synchronized (next) {
            job = Objects.requireNonNull(next.put(saleId, Optional.empty())).orElseThrow();
        }
        boolean more = false;
        try {
            more = job.getAsBoolean();
        } catch (RuntimeException e) {
            faults.warn("The job for " + saleId + " failed, and will be tried again", e);
        } finally {
            if (hasNext(saleId, more ? job : null)) {
                threads.runIn(more ? 0 : untilNextStartMs(), () -> run(saleId));
            }
        }
    }

    private boolean hasNext(String saleId, @Nullable BooleanSupplier unfinished) {
        synchronized (next) {
            if (unfinished != null) {
                next.replace(saleId, Optional.empty(), Optional.of(unfinished));
            }
            return !next.remove(saleId, Optional.empty());
        }
    }

    private long untilNextStartMs() {
        return gapMs == 0 ? 0 : gapMs - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - createdNanos) % gapMs;
    }
}
