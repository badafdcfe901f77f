package dev.doorbuster.cli.rehearsal;

import static java.util.stream.Collectors.joining;

import dev.doorbuster.cli.rehearsal.audit.Finding;
import dev.doorbuster.cli.rehearsal.audit.Finding.Kind;
import dev.doorbuster.cli.rehearsal.traffic.Latency;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.util.Formatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The report for a terminal. */
final class TextReport {

    private static final int EXAMPLES_PER_KIND = 5;

    private TextReport() {}

    static String of(Report report) {
        var text = new Formatter(Locale.ROOT);
        speed(report, text);
        promises(report, text);
        text.format(
                "%n%s (%.1f s, seed %d)%n",
                report.passed() ? "PASSED: every promise held" : "FAILED",
                Report.seconds(report.length()),
                report.plan().seed());
        return text.toString();
    }

    private static void speed(Report report, Formatter text) {
        Report.Rush rush = report.rush();
        text.format(
                "%nRush: %,d buyers answered in %.1f s over %d connections (%,d buyers/s, %,d requests/s).%n"
                        + "Winners check out over the same connections meanwhile, ahead of buyers yet to enter.%n%n",
                report.plan().buyers(),
                Report.seconds(rush.length()),
                Traffic.CONNECTIONS,
                rush.buyersPerSecond(),
                rush.requestsPerSecond());
        text.format("%-17s %8s %8s %8s %8s  %s%n", "milliseconds", "p50", "p90", "p99", "max", "answers");
        report.latencies()
                .forEach((step, latency) -> row(
                        text,
                        step.label(),
                        latency,
                        counts(report.told().outcomes().getOrDefault(step, Map.of()))));
        row(text, "opening to answer", rush.timeToAnswer(), "per buyer, with retries and the wait for a connection");
        text.format("A step's times are per request, from taking a connection to the end of the answer.%n");
    }

    private static void promises(Report report, Formatter text) {
        text.format("%nOrders    %s%n", counts(report.ordersByStatus()));
        text.format(
                "Payments  %,d sent, %,d refunds due%n",
                report.told().payments().size(), report.refundsDue());
        text.format(
                "Units     %,d stocked, %,d held, %,d sold%n%n",
                report.plan().stock(), report.stored().held(), report.stored().sold());
        for (Kind kind : Kind.values()) {
            text.format("%-19s %,d%n", label(kind), report.count(kind));
            List<Finding> findings = report.findings().stream()
                    .filter(finding -> finding.kind() == kind)
                    .toList();
            findings.stream()
                    .limit(EXAMPLES_PER_KIND)
                    .forEach(finding -> text.format("  [%,d] %s%n", finding.count(), finding.detail()));
            if (findings.size() > EXAMPLES_PER_KIND) {
                text.format("  and %,d more, which --json lists%n", findings.size() - EXAMPLES_PER_KIND);
            }
        }
    }

    private static String label(Kind kind) {
        return switch (kind) {
            case OVERSOLD, LOST, DUPLICATED, STRANDED -> kind.name().toLowerCase(Locale.ROOT);
            case MONEY -> "money mismatches";
            case BOOKS -> "book mismatches";
            case UNEXPECTED -> "unexpected answers";
        };
    }

    private static void row(Formatter text, String name, Latency ms, String note) {
        text.format("%-17s %8.1f %8.1f %8.1f %8.1f  %s%n", name, ms.p50(), ms.p90(), ms.p99(), ms.max(), note);
    }

    private static String counts(Map<String, Long> counts) {
        return counts.isEmpty()
                ? "none"
                : counts.entrySet().stream()
                        .map(count -> String.format(Locale.ROOT, "%s: %,d", count.getKey(), count.getValue()))
                        .collect(joining("; "));
    }
}
