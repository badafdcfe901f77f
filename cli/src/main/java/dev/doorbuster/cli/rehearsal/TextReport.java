package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.rehearsal.audit.Finding.Kind;
import dev.doorbuster.cli.rehearsal.audit.QueueFigures;
import dev.doorbuster.cli.rehearsal.drill.Recovery;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.util.Formatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The report for a terminal. */
final class TextReport {

    private static final String SUMMARY_ROW = "%-15s %-8s %15s %11s %12s %9s %9s%n";

    private static final String WAIT_ROW = "%-26s %8s %8s %8s %8s %8s%n";

    private TextReport() {}

    static String of(Report report) {
        var text = new Formatter(Locale.ROOT);
        speed(report, text);
        waits(report, text);
        QueueFigures queue = report.queue();
        if (queue != null) {
            text.format("%nQueue%n");
            Wording.facts(queue).forEach((name, value) -> text.format("%-19s %s%n", name, value));
        }
        promises(report, text);
        Recovery drill = report.drill();
        if (drill != null) {
            text.format("%nDrill %s%n", drill.fault().label());
            Wording.facts(report, drill).forEach((name, value) -> text.format("%-19s %s%n", name, value));
            drill.problems().forEach(problem -> text.format("The drill failed: %s%n", problem));
        }
        text.format(
                "%n%s (%.1f s, seed %d)%n",
                Wording.verdict(report),
                Report.seconds(report.length()),
                report.plan().seed());
        return text.toString();
    }

    static String summary(List<Report> drills) {
        var text = new Formatter(Locale.ROOT);
        text.format("%n" + SUMMARY_ROW, Wording.SUMMARY_HEAD.toArray());
        drills.forEach(
                report -> text.format(SUMMARY_ROW, Wording.summary(report).toArray()));
        return text.format("%n%s%n", Wording.verdict(drills)).toString();
    }

    private static void speed(Report report, Formatter text) {
        Report.Rush rush = report.rush();
        text.format(
                "%nRush: %,d buyers answered in %.1f s over %,d connections (%,d buyers/s, %,d requests/s).%n"
                        + "%s%n%n",
                report.plan().buyers(),
                Report.seconds(rush.length()),
                rush.connections(),
                rush.buyersPerSecond(),
                rush.requestsPerSecond(),
                connections(report));
        text.format("%-17s %8s %8s %8s %8s  %s%n", "milliseconds", "p50", "p90", "p99", "max", "answers");
        report.latencies()
                .forEach((step, ms) -> text.format(
                        "%-17s %8.1f %8.1f %8.1f %8.1f  %s%n",
                        step.label(), ms.p50(), ms.p90(), ms.p99(), ms.max(), Wording.counts(report.answers(step))));
        text.format("A step's times are per request, from taking a connection to the end of the answer.%n");
    }

    private static String connections(Report report) {
        String watchers = Wording.count(report.plan().watchers());
        if (report.drill() != null && report.queue() != null) {
            return "All buyers share %d connections.".formatted(Traffic.CONNECTIONS);
        }
        return report.drill() == null
                ? "%s watchers have a connection each. The other buyers share %d, on which winners go first."
                        .formatted(watchers, Traffic.CONNECTIONS)
                : "Winners check out over %d others, which all share once the stock has run out."
                        .formatted(Traffic.CONNECTIONS);
    }

    private static void waits(Report report, Formatter text) {
        text.format("%n" + WAIT_ROW, "seconds", "p50", "p90", "p99", "max", "count");
        Wording.waits(report.waits())
                .forEach((name, cells) -> text.format(
                        WAIT_ROW, Stream.concat(Stream.of(name), cells.stream()).toArray()));
        text.format("These include retries and any wait for a connection.%n%n");
        Wording.letDowns(report).forEach((name, value) -> text.format("%-23s %s%n", name, value));
    }

    private static void promises(Report report, Formatter text) {
        text.format("%nOrders    %s%n", Wording.counts(report.ordersByStatus()));
        text.format(
                "Payments  %,d sent, %,d refunds due%n",
                report.told().payments().size(), report.refundsDue());
        text.format(
                "Units     %,d stocked, %,d held, %,d sold%n%n",
                report.plan().stock(), report.stored().held(), report.stored().sold());
        for (Kind kind : report.kinds()) {
            text.format("%-19s %,d%n", Wording.label(kind), report.count(kind));
            Wording.examples(report, kind).forEach(example -> text.format("  %s%n", example));
        }
    }
}
