package dev.doorbuster.seckill.sale;

import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.RunningSales;
import dev.doorbuster.common.jobs.SaleJobs;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.warmup.WarmUp;
import java.time.Duration;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Has all services warm up in the minute before a sale starts. */
@Component
class AnnounceWarmUps {
    private final WarmUp warmUp;
    private final SaleJobs jobs;

    AnnounceWarmUps(WarmUp warmUp, JobThreads threads) {
        this.warmUp = warmUp;
        this.jobs = threads.create(AnnounceWarmUps.class, 1, 0);
    }

    @EventListener
    void wake(RunningSales.View view) {
        long nearestStartMs = view.all().stream()
                .mapToLong(sale -> Math.abs(sale.startsMs() - view.readMs()))
                .min()
                .orElse(0);
        for (Sale sale : view.all()) {
            if (sale.startsMs() > view.readMs() && !sale.isOver()) {
                jobs.submit(() -> warmUp.announce(sale.id(), Duration.ofMillis(nearestStartMs)));
            }
        }
    }
}
