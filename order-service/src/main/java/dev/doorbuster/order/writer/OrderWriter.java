package dev.doorbuster.order.writer;

import dev.doorbuster.common.ledger.Claim;
import dev.doorbuster.common.ledger.OrderIntake;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.order.jobs.JobThreads;
import dev.doorbuster.order.jobs.SaleJobs;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.List;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Reads a batch of pending claims, stores it in one transaction, and syncs, which drops it from the gate. A crash at
 * any point only repeats the batch, and so does a second instance; the ledger knows the ids.
 */
@Component
class OrderWriter {
    private static final int BATCH = 1000;
    private static final long CLOCK_SKEW_MS = 5000;

    private final SaleJobs jobs;
    private final SaleTable sales;
    private final PendingClaims pending;
    private final WriterSwitch writerSwitch;
    private final OrderIntake intake;
    private final GateSync gateSync;
    private final Transactions transactions;
    private final Clock clock;
    private final DistributionSummary batchSizes;

    OrderWriter(
            SaleTable sales,
            PendingClaims pending,
            WriterSwitch writerSwitch,
            OrderIntake intake,
            GateSync gateSync,
            Transactions transactions,
            Clock clock,
            MeterRegistry metrics,
            JobThreads threads) {
        this.jobs = threads.forEachSale("writer", "Could not store the claims of sale %s; they stay queued");
        this.sales = sales;
        this.pending = pending;
        this.writerSwitch = writerSwitch;
        this.intake = intake;
        this.gateSync = gateSync;
        this.transactions = transactions;
        this.clock = clock;
        this.batchSizes = metrics.summary("doorbuster.writer.batch.claims");
    }

    /** The pause between rounds lets claims gather; a full batch means a backlog, and that sale goes on at once. */
    @Scheduled(fixedDelay = 100)
    void write() {
        // Not those that are still to start, of which a campaign may have a thousand.
        for (Sale sale : sales.running(clock.millis() + CLOCK_SKEW_MS)) {
            jobs.submit(sale.id(), () -> {
                int written = writeBatch(sale.id());
                if (written > 0) {
                    batchSizes.record(written);
                }
                return written == BATCH;
            });
        }
    }

    /** Returns how many claims left the queue. */
    int writeBatch(String saleId) {
        List<Claim> claims = pending.oldest(saleId, BATCH);
        if (claims.isEmpty()) {
            return 0;
        }
        if (!transactions.call(() -> storeUnlessPaused(saleId, claims))) {
            return 0;
        }
        gateSync.sync(saleId);
        return claims.size();
    }

    private boolean storeUnlessPaused(String saleId, List<Claim> claims) {
        if (writerSwitch.readAndHoldPaused()) {
            return false;
        }
        intake.store(saleId, claims);
        return true;
    }
}
