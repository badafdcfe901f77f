package dev.doorbuster.seckill.audit;

import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Keeps comparing each running sale's orders, journal and counts. It repairs nothing: there the ledger is the last word. */
@Component
class LedgerAudit {
    /** An audit reads all orders of a sale. So it waits for a lull after a change, or else for this long. */
    private static final long EVERY_MS = 60_000;

    private static final Logger log = LoggerFactory.getLogger(LedgerAudit.class);

    private record Finding(long auditedVersion, long auditedMs, long seenVersion, long driftUnits) {}

    private final SaleTable sales;
    private final AuditSale audit;
    private final Clock clock;
    private final AtomicLong driftUnits = new AtomicLong();
    private Map<String, Finding> findings = Map.of();

    LedgerAudit(SaleTable sales, AuditSale audit, Clock clock, MeterRegistry metrics) {
        this.sales = sales;
        this.audit = audit;
        this.clock = clock;
        metrics.gauge("doorbuster.drift.units", Tags.of("in", "ledger"), driftUnits);
    }

    @Scheduled(fixedDelay = 2000)
    void audit() {
        findings = sales.running(clock.millis()).stream().collect(Collectors.toMap(Sale::id, this::auditIfDue));
        driftUnits.set(findings.values().stream().mapToLong(Finding::driftUnits).sum());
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

    /** At least 1, for an item whose counts add up and whose journal does not. */
    private static long drift(Audit.Item item) {
        return Math.max(1, Math.abs(item.remaining() + item.held() + item.sold() + item.returned() - item.quantity()));
    }
}
