package dev.doorbuster.seckill.audit;

import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.RunningSales;
import dev.doorbuster.common.jobs.SaleJobs;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleItem;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.seckill.claim.GateState;
import dev.doorbuster.seckill.claim.ReadGate;
import dev.doorbuster.seckill.fallback.LostGates;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Compares each running sale's gate with the ledger once a second, and rebuilds a gate that differs. */
@Component
public class GateAudit {
    private static final Logger log = LoggerFactory.getLogger(GateAudit.class);

    private final FaultLog faults = new FaultLog(GateAudit.class);
    private final Map<String, Long> driftUnits = new ConcurrentHashMap<>();
    private final RunningSales running;
    private final SaleTable sales;
    private final ReadGate gate;
    private final LostGates lost;
    private final GateSync gateSync;
    private final ApplicationEventPublisher listeners;
    private final SaleJobs jobs;
    private final Counter repairs;

    GateAudit(
            RunningSales running,
            SaleTable sales,
            ReadGate gate,
            LostGates lost,
            GateSync gateSync,
            ApplicationEventPublisher listeners,
            JobThreads threads,
            MeterRegistry metrics) {
        this.running = running;
        this.sales = sales;
        this.gate = gate;
        this.lost = lost;
        this.gateSync = gateSync;
        this.listeners = listeners;
        this.jobs = threads.create(GateAudit.class, 1, 0);
        this.repairs = metrics.counter("doorbuster.gate.repairs");
        metrics.gauge(
                "doorbuster.drift.units",
                Tags.of("in", "gate"),
                driftUnits,
                all -> all.values().stream().mapToLong(Long::longValue).sum());
    }

    /** The event that hands the gates, by sale, to the metrics. A gate that is out of reach is left out. */
    public record Gates(Map<String, GateState> bySale) {}

    @Scheduled(fixedDelay = 1000)
    void audit() {
        Map<String, GateState> gates = new HashMap<>();
        for (Sale sale : running.last().running()) {
            read(sale.id()).ifPresent(state -> {
                gates.put(sale.id(), state);
                jobs.submitIfChanged(sale.id(), List.of(state, sale.version()), () -> agrees(sale.id(), state));
            });
        }
        driftUnits.keySet().retainAll(gates.keySet());
        listeners.publishEvent(new Gates(gates));
    }

    private Optional<GateState> read(String saleId) {
        try {
            return lost.contains(saleId) ? Optional.empty() : gate.asItIs(saleId);
        } catch (RuntimeException e) {
            faults.warn("Could not read the gate of sale " + saleId, e);
            return Optional.empty();
        }
    }

    /** We read the gate, then the items, then the sale. If gate and sale have one version, so do the items. */
    private boolean agrees(String saleId, GateState state) {
        List<SaleItem> items = sales.items(saleId);
        Sale sale = sales.get(saleId);
        driftUnits.remove(saleId);
        if (state.version() < sale.version() || sale.phase() == Sale.Phase.SETTLED) {
            return true;
        }
        long units = items.stream().mapToLong(item -> drift(item, state)).sum();
        // A gate is ahead of the ledger only if MySQL has gone back, as after a restore.
        if (units == 0 && state.whole() && state.version() == sale.version()) {
            return true;
        }
        log.error(
                "The gate of sale {} is off by {} units and is rebuilt. The ledger is at version {}; the gate was {}",
                saleId,
                units,
                sale.version(),
                state);
        driftUnits.put(saleId, units);
        gateSync.rebuild(saleId);
        repairs.increment();
        return false;
    }

    private static long drift(SaleItem item, GateState state) {
        long expected = Math.max(0, item.remaining() - state.queued().getOrDefault(item.sku(), 0L));
        return Math.abs(expected - state.left().getOrDefault(item.sku(), 0L));
    }
}
