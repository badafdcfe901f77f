package dev.doorbuster.order.sandbox;

import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.RunningSales;
import dev.doorbuster.common.jobs.SaleJobs;
import dev.doorbuster.order.payment.WebhookEvent;
import java.time.Clock;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Pays back the refunds of payments that were made on the sandbox's page. Those of a rehearsal stay due. Two instances
 * may report the same refund, which is as harmless as any repeated report.
 */
@Component
@ConditionalOnBooleanProperty("doorbuster.demo")
class PayRefunds {
    /** A refund stays due this long, so that whoever tries the demo sees that state too. */
    private static final long DUE_FOR_MS = 1500;

    private static final int BATCH = 100;

    private final SandboxTable table;
    private final SandboxWebhook webhook;
    private final Clock clock;
    private final SaleJobs jobs;

    PayRefunds(SandboxTable table, SandboxWebhook webhook, Clock clock, JobThreads threads) {
        this.table = table;
        this.webhook = webhook;
        this.clock = clock;
        this.jobs = threads.create(PayRefunds.class, 1, 500);
    }

    @EventListener(RunningSales.View.class)
    void wake() {
        jobs.submit(this::pay);
    }

    private void pay() {
        for (String refundId : table.refundsDue(SandboxWebhook.REFERENCE, clock.millis() - DUE_FOR_MS, BATCH)) {
            webhook.report("refund.succeeded", new WebhookEvent.Data(null, null, null, null, null, refundId));
        }
    }
}
