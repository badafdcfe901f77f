package dev.doorbuster.order.jobs;

import dev.doorbuster.common.problem.FaultLog;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One kind of job, such as storing claims, of which each sale has at most one running and one waiting. */
public final class SaleJobs {
    private final FaultLog faults = new FaultLog(SaleJobs.class);
    private final String failure;
    private final Executor threads;
    /** Has an entry for each sale that is queued or running. Its value is the job to run next, if there is one. */
    private final Map<String, Optional<BooleanSupplier>> next = new HashMap<>();

    SaleJobs(String failure, Executor threads) {
        this.failure = failure;
        this.threads = threads;
    }

    /**
     * Returns at once. The job takes the place of one that is waiting for the same sale. If it returns true it has more
     * to do, and runs again after the other sales that are waiting.
     */
    public void submit(String saleId, BooleanSupplier job) {
        boolean idle;
        synchronized (next) {
            idle = next.put(saleId, Optional.of(job)) == null;
        }
        if (idle) {
            threads.execute(() -> run(saleId));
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
            faults.warn(failure.formatted(saleId), e);
        } finally {
            if (hasNext(saleId, more ? job : null)) {
                threads.execute(() -> run(saleId));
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
}
