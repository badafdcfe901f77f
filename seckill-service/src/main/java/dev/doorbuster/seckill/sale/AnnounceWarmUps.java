package dev.doorbuster.seckill.sale;

import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.RunningSales;
import dev.doorbuster.common.jobs.SaleJobs;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.warmup.WarmUp;
import dev.doorbuster.seckill.rules.Rules;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.LongStream;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Has all services warm up in the minute before a sale starts, be it for its queue, for members or for all. */
@Component
class AnnounceWarmUps {
    private static final long AHEAD_MS = 60_000;

    private final WarmUp warmUp;
    private final SaleJobs jobs;

    AnnounceWarmUps(WarmUp warmUp, JobThreads threads) {
        this.warmUp = warmUp;
        this.jobs = threads.create(AnnounceWarmUps.class, 1, 0);
    }

    @EventListener
    void wake(RunningSales.View view) {
        long nowMs = view.readMs();
        long nearestStartMs = view.all().stream()
                .flatMapToLong(AnnounceWarmUps::startsMs)
                .map(startMs -> Math.abs(startMs - nowMs))
                .min()
                .orElse(0);
        for (Sale sale : view.all()) {
            if (!sale.isOver() && startsMs(sale).anyMatch(startMs -> startMs > nowMs && startMs <= nowMs + AHEAD_MS)) {
                jobs.submit(() -> warmUp.announce(sale.id(), Duration.ofMillis(nearestStartMs)));
            }
        }
    }

    /** The queue's opening, the members' start and the public one. In most sales they are the same. */
    private static LongStream startsMs(Sale sale) {
        Rules rules = Rules.of(sale);
        return LongStream.of(
                Objects.requireNonNullElse(rules.queueOpensMs(), sale.startsMs()),
                rules.startsMsFor(true, sale.startsMs()),
                rules.startsMs(sale));
    }
}
