package dev.doorbuster.seckill.metrics;

import dev.doorbuster.common.jobs.RunningSales;
import dev.doorbuster.seckill.audit.GateAudit;
import dev.doorbuster.seckill.claim.GateState;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.Map;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Every instance samples the same sales, so queries take the maximum over instances and never the sum. */
@Component
class SampleSales {
    private final RunningSales running;
    private final SaleUnits units;
    private final Clock clock;
    private volatile Map<String, GateState> gates = Map.of();

    SampleSales(RunningSales running, SaleUnits units, Clock clock, MeterRegistry metrics) {
        this.running = running;
        this.units = units;
        this.clock = clock;
        metrics.gauge(
                "doorbuster.sales.running",
                running,
                sales -> sales.last().running().size());
        metrics.gauge("doorbuster.backlog.claims", this, SampleSales::backlog);
        metrics.gauge("doorbuster.backlog.age.seconds", this, SampleSales::backlogAgeSeconds);
        metrics.gauge(
                "doorbuster.ledger.silence.seconds",
                this,
                sample -> sample.secondsSince(running.last().readMs()));
    }

    /** The gates are also read while MySQL is down, which is when a backlog grows. */
    @EventListener
    void sample(GateAudit.Gates read) {
        gates = read.bySale();
        units.update(running.last().running(), gates, clock.millis());
    }

    private double backlog() {
        return gates.values().stream().mapToDouble(GateState::pendingClaims).sum();
    }

    private double backlogAgeSeconds() {
        return gates.values().stream()
                .filter(state -> state.pendingClaims() > 0)
                .mapToDouble(state -> secondsSince(state.oldestClaimMs()))
                .max()
                .orElse(0);
    }

    private double secondsSince(long thenMs) {
        return Math.max(0, clock.millis() - thenMs) / 1000.0;
    }
}
