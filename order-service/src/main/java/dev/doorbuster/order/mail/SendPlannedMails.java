package dev.doorbuster.order.mail;

import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.RunningSales;
import dev.doorbuster.common.jobs.SaleJobs;
import dev.doorbuster.common.problem.FaultLog;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.springframework.context.event.EventListener;

/** Sends the mails that were kept for later, once they are due. */
final class SendPlannedMails {
    /** Each can be a bundle of 500 orders. */
    private static final int AT_ONCE = 100;

    /** Well above the time that sending may take. If the instance dies meanwhile, another takes over after this. */
    private static final long HIDDEN_MS = 30_000;

    private static final long PAUSE_IN_OUTAGE_MS = 10_000;

    private final FaultLog faults = new FaultLog(SendPlannedMails.class);
    private final PlannedMailTable table;
    private final AwaitAddresses addresses;
    private final SendMails mails;
    private final RunningSales running;
    private final SaleJobs jobs;
    private final Clock clock;
    private volatile long pausedUntilMs;

    SendPlannedMails(
            PlannedMailTable table,
            AwaitAddresses addresses,
            SendMails mails,
            RunningSales running,
            JobThreads threads,
            Clock clock) {
        this.table = table;
        this.addresses = addresses;
        this.mails = mails;
        this.running = running;
        this.jobs = threads.create(SendPlannedMails.class, 1, 250);
        this.clock = clock;
    }

    @EventListener(RunningSales.View.class)
    void wake() {
        jobs.submitBatches("planned mails", this::sendSome);
    }

    /** Returns whether more may be due. */
    private boolean sendSome() {
        long nowMs = clock.millis();
        long dueMs = Math.max(pausedUntilMs, table.firstDueMs().orElse(Long.MAX_VALUE));
        if (dueMs > nowMs) {
            running.wakeJobsAt(dueMs);
            return false;
        }
        List<PlannedMail> taken = table.take(AT_ONCE, nowMs, nowMs + HIDDEN_MS);
        taken.stream().filter(AwaitAddresses::isBundle).forEach(addresses::unpack);
        send(taken.stream().filter(mail -> !AwaitAddresses.isBundle(mail)).toList());
        return !taken.isEmpty();
    }

    private void send(List<PlannedMail> due) {
        SendMails.Progress progress = mails.send(due);
        List<PlannedMail> kept = new ArrayList<>(progress.waiting());
        kept.addAll(due.subList(progress.handled(), due.size()));
        table.replace(due, kept);
        if (progress.failure() != null) {
            faults.warn("Reminders and other planned mails have to wait", progress.failure());
            pausedUntilMs = clock.millis() + PAUSE_IN_OUTAGE_MS;
        }
    }
}
