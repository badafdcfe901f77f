package dev.doorbuster.seckill.sale;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.common.gate.Timing;
import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.RunningSales;
import dev.doorbuster.common.jobs.SaleJobs;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.seckill.draw.RunDraws;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Ends the sales whose time is up, and syncs each gate that has fallen behind the ledger. */
@Component
class SyncAndEndSales {
    /** The versions that have been synced. They expire, because a failover of Redis can undo a sync. */
    private final Cache<String, Long> syncedEdits = Caffeine.newBuilder()
            .maximumSize(100_000)
            .expireAfterWrite(Duration.ofSeconds(30))
            .build();

    private final ControlSale control;
    private final GateSync gateSync;
    private final Clock clock;
    private final RunDraws draws;
    private final EditTable edits;
    private final RunningSales running;
    private final SaleJobs jobs;
    private Map<String, Long> lastVersions = Map.of();

    SyncAndEndSales(
            ControlSale control,
            GateSync gateSync,
            Clock clock,
            RunDraws draws,
            EditTable edits,
            RunningSales running,
            JobThreads threads) {
        this.control = control;
        this.gateSync = gateSync;
        this.clock = clock;
        this.draws = draws;
        this.edits = edits;
        this.running = running;
        this.jobs = threads.create(SyncAndEndSales.class, 1, 0);
    }

    @EventListener
    void wake(RunningSales.View view) {
        long nextEndMs = Long.MAX_VALUE;
        for (Sale sale : view.all()) {
            if (sale.endedAt(view.readMs())) {
                jobs.submit(sale.id(), () -> end(sale));
                continue;
            }
            // The instance that commits a change has until the next view to sync it.
            // Otherwise every change would be copied twice.
            long dueVersion = lastVersions.getOrDefault(sale.id(), sale.version());
            if (dueVersion != sale.version()) {
                running.wakeJobs();
            }
            jobs.submitIfChanged(sale.id(), dueVersion, () -> gateSync.syncUnlessAt(sale.id(), dueVersion));
            nextEndMs = Math.min(nextEndMs, sale.endsMs());
        }
        running.wakeJobsAt(nextEndMs);
        lastVersions = view.all().stream().collect(Collectors.toMap(Sale::id, Sale::version));
    }

    /** The gate of a sale that was put off would otherwise open at the old time, if the edit's own sync has failed. */
    @Scheduled(fixedDelay = Timing.RECHECK_MS)
    void syncEdits() {
        for (Sale sale : edits.changedAndStartingAfter(clock.millis())) {
            if (!Objects.equals(syncedEdits.getIfPresent(sale.id()), sale.version())) {
                gateSync.syncUnlessAt(sale.id(), sale.version());
                syncedEdits.put(sale.id(), sale.version());
            }
        }
    }

    private void end(Sale sale) {
        if (draws.isUnderWay(sale)) {
            gateSync.sync(sale.id());
        } else {
            control.end(sale.id());
        }
    }
}
