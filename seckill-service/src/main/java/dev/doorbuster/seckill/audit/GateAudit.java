package dev.doorbuster.seckill.audit;

import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleItem;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.seckill.claim.GateState;
import dev.doorbuster.seckill.claim.ReadGate;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Keeps comparing each running sale's gate with the ledger, without a lock, and rebuilds a gate that has drifted. */
@Component
class GateAudit {
    private static final Logger log = LoggerFactory.getLogger(GateAudit.class);

    private final FaultLog faults = new FaultLog(GateAudit.class);
    private final SaleTable sales;
    private final ReadGate gate;
    private final GateSync gateSync;
    private final Clock clock;
    private final AtomicLong driftUnits = new AtomicLong();
    private final Counter repairs;

    GateAudit(SaleTable sales, ReadGate gate, GateSync gateSync, Clock clock, MeterRegistry metrics) {
        this.sales = sales;
        this.gate = gate;
        this.gateSync = gateSync;
        this.clock = clock;
        metrics.gauge("doorbuster.drift.units", Tags.of("in", "gate"), driftUnits);
        this.repairs = metrics.counter("doorbuster.gate.repairs");
    }

    @Scheduled(fixedDelay = 1000)
    void audit() {
        long found = 0;
        for (Sale sale : sales.running(clock.millis())) {
            try {
                found += gate.asItIs(sale.id())
                        .map(state -> check(sale.id(), state))
                        .orElse(0L);
            } catch (RuntimeException e) {
                faults.warn("Could not audit the gate of sale " + sale.id(), e);
            }
        }
        driftUnits.set(found);
    }

    /** The gate was read first and the sale's version last: if the two are equal, the items are of that version too. */
    private long check(String saleId, GateState state) {
        List<SaleItem> items = sales.items(saleId);
        Sale sale = sales.get(saleId);
        if (state.version() < sale.version() || sale.phase() == Sale.Phase.SETTLED) {
            return 0;
        }
        long units = items.stream().mapToLong(item -> drift(item, state)).sum();
        // A gate is ahead only if MySQL has gone back, as after a restore.
        if (units > 0 || !state.whole() || state.version() > sale.version()) {
            log.error(
                    "The gate of sale {} is off by {} units and is rebuilt. The ledger is at version {}; the gate was {}",
                    saleId,
                    units,
                    sale.version(),
                    state);
            gateSync.rebuild(saleId);
            repairs.increment();
        }
        return units;
    }

    private static long drift(SaleItem item, GateState state) {
        long expected = Math.max(0, item.remaining() - state.queued().getOrDefault(item.sku(), 0L));
        return Math.abs(expected - state.left().getOrDefault(item.sku(), 0L));
    }
}
