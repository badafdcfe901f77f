package dev.doorbuster.seckill.sale;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.common.warmup.WarmUp;
import dev.doorbuster.seckill.draw.RunDraws;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Announces sales that are about to start, ends those whose time is up, and catches up on any sync that a commit's own instance did not get to. */
@Component
class SyncAndEndSales {
    private final FaultLog faults = new FaultLog(SyncAndEndSales.class);
    /** Spares idle sales a Redis call each round. Entries lapse, so that a lost gate is noticed without a buyer. */
    private final Cache<String, Long> syncedVersions = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofSeconds(5))
            .build();

    /** Entries lapse, since a Redis failover can undo a sync. */
    private final Cache<String, Long> syncedEdits = Caffeine.newBuilder()
            .maximumSize(100_000)
            .expireAfterWrite(Duration.ofSeconds(30))
            .build();

    private final SaleTable sales;
    private final ControlSale control;
    private final GateSync gateSync;
    private final WarmUp warmUp;
    private final Clock clock;
    private final RunDraws draws;
    private final EditTable edits;
    private Map<String, Long> versionsOfLastRound = Map.of();

    SyncAndEndSales(
            SaleTable sales,
            ControlSale control,
            GateSync gateSync,
            WarmUp warmUp,
            Clock clock,
            RunDraws draws,
            EditTable edits) {
        this.sales = sales;
        this.control = control;
        this.gateSync = gateSync;
        this.warmUp = warmUp;
        this.clock = clock;
        this.draws = draws;
        this.edits = edits;
    }

    @Scheduled(fixedDelay = 100)
    void keep() {
        List<Sale> live = sales.live(clock.millis());
        for (Sale sale : live) {
            try {
                keep(sale, live);
            } catch (RuntimeException e) {
                faults.warn("Could not keep sale " + sale.id() + " in step", e);
            }
        }
        versionsOfLastRound = live.stream().collect(Collectors.toMap(Sale::id, Sale::version));
    }

    /** The gate of a sale that was put off would otherwise open at the old time, if the edit's own sync has failed. */
    @Scheduled(fixedDelay = 1000)
    void keepScheduled() {
        for (Sale sale : edits.changedAndStartingAfter(clock.millis())) {
            if (!Objects.equals(syncedEdits.getIfPresent(sale.id()), sale.version())) {
                gateSync.syncUnlessAt(sale.id(), sale.version());
                syncedEdits.put(sale.id(), sale.version());
            }
        }
    }

    private void keep(Sale sale, List<Sale> live) {
        // A commit has one round to sync itself. Otherwise every batch of the writer would be copied twice.
        long dueVersion = versionsOfLastRound.getOrDefault(sale.id(), sale.version());
        if (sale.endedAt(clock.millis()) && !draws.isUnderWay(sale)) {
            control.end(sale.id());
        } else if (!Objects.equals(syncedVersions.getIfPresent(sale.id()), dueVersion)) {
            gateSync.syncUnlessAt(sale.id(), dueVersion);
            long nowMs = clock.millis();
            if (sale.startsMs() > nowMs) {
                long nearestMs = live.stream()
                        .mapToLong(any -> Math.abs(any.startsMs() - nowMs))
                        .min()
                        .orElse(0);
                warmUp.announce(sale.id(), Duration.ofMillis(nearestMs));
            }
            syncedVersions.put(sale.id(), dueVersion);
        }
    }
}
