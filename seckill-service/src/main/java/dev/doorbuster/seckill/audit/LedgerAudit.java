package dev.doorbuster.seckill.audit;

import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.RunningSales;
import dev.doorbuster.common.jobs.SaleJobs;
import dev.doorbuster.common.ledger.Sale;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Compares each running sale's orders, journal and counts. It reports a difference, and repairs nothing. */
@Component
class LedgerAudit {
    /** An audit reads all of a sale's orders, so it waits for a pause in the changes, but at most this long. */
    private static final long EVERY_MS = 60_000;

    private static final Logger log = LoggerFactory.getLogger(LedgerAudit.class);

    private record Finding(long auditedVersion, long auditedMs, long seenVersion, long driftUnits) {}

    private final AuditSale audit;
    private final Clock clock;

    private final RunningSales running;
    private final SaleJobs jobs;
    private final Map<String, Finding> findings = new ConcurrentHashMap<>();

    LedgerAudit(AuditSale audit, Clock clock, MeterRegistry metrics, RunningSales running, JobThreads threads) {
        this.audit = audit;
        this.clock = clock;
        metrics.gauge(
                "doorbuster.drift.units",
                Tags.of("in", "ledger"),
                findings,
                all -> all.values().stream().mapToLong(Finding::driftUnits).sum());
        this.running = running;
        this.jobs = threads.create(LedgerAudit.class, 1, 0);
    }

    @Scheduled(fixedDelay = 2000)
    void audit() {
        List<Sale> sales = running.last().running();
        findings.keySet().retainAll(sales.stream().map(Sale::id).collect(Collectors.toSet()));
        sales.forEach(sale -> jobs.submit(sale.id(), () -> findings.put(sale.id(), auditIfDue(sale))));
    }

    private Finding auditIfDue(Sale sale) {
        long nowMs = clock.millis();
        Finding last = findings.getOrDefault(sale.id(), new Finding(0, nowMs, 0, 0));
        boolean lull = sale.version() == last.seenVersion() && sale.version() != last.auditedVersion();
        if (!lull && nowMs - last.auditedMs() < EVERY_MS) {
            return new Finding(last.auditedVersion(), last.auditedMs(), sale.version(), last.driftUnits());
        }
        List<Audit.Item> off = audit.ledgerAlone(sale.id()).items().stream()
                .filter(item -> !item.balanced())
                .toList();
        if (!off.isEmpty()) {
            log.error("The ledger of sale {} does not balance: {}", sale.id(), off);
        }
        return new Finding(
                sale.version(),
                nowMs,
                sale.version(),
                off.stream().mapToLong(LedgerAudit::drift).sum());
    }

    /** Returns at least 1, because an item's counts can add up while its journal does not. */
    private static long drift(Audit.Item item) {
        return Math.max(1, Math.abs(item.remaining() + item.held() + item.sold() + item.returned() - item.quantity()));
    }
}
