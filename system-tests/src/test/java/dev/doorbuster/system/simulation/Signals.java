package dev.doorbuster.system.simulation;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.gate.Timing;
import dev.doorbuster.common.jobs.SignalSteps;
import dev.doorbuster.common.ledger.HeartbeatTable;
import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.seckill.audit.AuditSteps;
import dev.doorbuster.seckill.fallback.FallbackSteps;
import org.junit.jupiter.api.Test;

/** What wakes the background jobs, and what they cost while nothing happens. */
abstract class Signals extends Scenario {

    Signals(Stores stores) {
        super(stores);
    }

    @Test
    void aNewClaimWakesAnotherProcess() {
        play(() -> wakesTheOrderService(() -> send(purchases.purchase("ann", "A", 1))));
    }

    @Test
    void aChangeThatReachesTheGateWakesAnotherProcess() {
        play(() -> wakesTheOrderService(() -> {
            admin.setPaused(seckill, true);
            seckill.bean(GateSync.class).sync(world.saleId);
        }));
    }

    @Test
    void aSaleThatHasNotChangedCostsNoQueryBeyondTheListOfRunningSales() {
        play(() -> {
            Runnable round = () -> {
                faults.syncAndEnd(seckill);
                seckill.steps(AuditSteps::new).auditGates();
                seckill.steps(FallbackSteps::new).beat();
                faults.rescue(seckill);
            };
            round.run();
            mysqlReads.set(0);
            round.run();
            assertThat(mysqlReads).hasValue(1);
        });
    }

    @Test
    void aNewSaleIsInGraceUntilEveryInstanceCanHaveSeenItAndAWholeGraceMore() {
        world.prices.put("A", 100L);
        world.stocked.put("A", 1L);
        world.limit = 1;
        long beforeMs = world.stores.sql.queryForObject("SELECT " + HeartbeatTable.NOW_MS, Long.class);
        schedule.calmly(() -> admin.createSale(seckill, 0));
        assertThat(world.stores.sql.queryForObject("SELECT beat_ms FROM gate_heartbeats", Long.class))
                .isGreaterThan(beforeMs + Timing.RECHECK_MS);
    }

    private void wakesTheOrderService(Runnable change) {
        world.orderService.steps(SignalSteps::new).subscribe();
        assertThat(world.orderService.wakeUps).hasValue(0);
        change.run();
        eventually(() -> assertThat(world.orderService.wakeUps).hasPositiveValue());
    }
}
