package dev.doorbuster.common.jobs;

import dev.doorbuster.common.gate.Timing;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import java.time.Clock;
import java.util.List;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Import;
import org.springframework.scheduling.annotation.Scheduled;

/**
 * A process's one view of the running sales. It is read from MySQL again after a signal from Redis, at a time that a job
 * has asked for, and otherwise once a second. Each new {@link View} is published as an event, which wakes the jobs.
 */
@Import({JobThreads.class, SaleSignals.class})
public class RunningSales {
    private final SaleTable sales;
    private final ApplicationEventPublisher listeners;
    private final Clock clock;
    private final SaleJobs reads;
    private volatile View last;

    RunningSales(SaleTable sales, ApplicationEventPublisher listeners, Clock clock, JobThreads threads) {
        this.sales = sales;
        this.listeners = listeners;
        this.clock = clock;
        this.reads = threads.create(RunningSales.class, 1, Timing.SIGNAL_GAP_MS);
        this.last = new View(List.of(), clock.millis());
    }

    /**
     * A listener must only submit jobs, since the other listeners wait for it.
     *
     * @param all the running sales, and those that start within a minute
     */
    public record View(List<Sale> all, long readMs) {
        public List<Sale> running() {
            return startingWithin(0);
        }

        /** The running sales, and those that start within this time. */
        public List<Sale> startingWithin(long ms) {
            return all.stream()
                    .filter(sale -> sale.isOver() || sale.startsMs() <= readMs + ms)
                    .toList();
        }
    }

    /** While MySQL is away, this is the last view that could be read. */
    public View last() {
        return last;
    }

    /** Reads the view in the caller's thread, and wakes no job. */
    public View read() {
        long nowMs = clock.millis();
        last = new View(sales.live(nowMs), nowMs);
        return last;
    }

    @Scheduled(fixedDelay = Timing.RECHECK_MS)
    public void wakeJobs() {
        reads.submit(this::publish);
    }

    /** A time that is more than one regular check away is ignored: the job asks again when that check wakes it. */
    public void wakeJobsAt(long atMs) {
        long delayMs = Math.max(0, atMs - clock.millis());
        if (delayMs <= Timing.RECHECK_MS) {
            reads.submitIn(delayMs, this::publish);
        }
    }

    private void publish() {
        listeners.publishEvent(read());
    }
}
