package dev.doorbuster.cli.rehearsal;

import static java.util.stream.Collectors.joining;

import dev.doorbuster.cli.rehearsal.audit.Finding;
import dev.doorbuster.cli.rehearsal.audit.Finding.Kind;
import dev.doorbuster.cli.rehearsal.audit.QueueFigures;
import dev.doorbuster.cli.rehearsal.crowd.Waits;
import dev.doorbuster.cli.rehearsal.drill.Fault;
import dev.doorbuster.cli.rehearsal.drill.Recovery;
import dev.doorbuster.cli.rehearsal.traffic.Latency;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The texts that the terminal report and the HTML report share. */
final class Wording {

    static final List<String> SUMMARY_HEAD =
            List.of("drill", "verdict", "selling resumed", "all stored", "stack whole", "findings", "rejected");

    private static final int EXAMPLES_PER_KIND = 5;

    private Wording() {}

    static String verdict(Report report) {
        long failed = report.failedPagePolls();
        return (report.passed() ? "PASSED: every promise held" : "FAILED")
                + (failed == 0 ? "" : "; " + count(failed) + " of " + count(report.pagePolls()) + " page polls failed");
    }

    static String verdict(List<Report> drills) {
        long failed = drills.stream().filter(report -> !report.passed()).count();
        return failed == 0
                ? "PASSED: every promise held in all " + drills.size() + " drills"
                : "FAILED: " + failed + " of " + drills.size() + " drills";
    }

    static List<String> summary(Report report) {
        Recovery drill = Objects.requireNonNull(report.drill());
        return List.of(
                drill.fault().label(),
                report.passed() ? "passed" : "FAILED",
                seconds(drill.resumedAfter()) + (drill.missedTarget() ? " MISSED" : ""),
                seconds(drill.storedAfter()),
                seconds(drill.wholeAfter()),
                count(report.findings().stream().mapToLong(Finding::count).sum()
                        + drill.problems().size()),
                count(report.rejected()));
    }

    /** For each wait, its p50, p90, p99 and maximum in seconds, and its count. A wait that nobody had is left out. */
    static Map<String, List<String>> waits(Waits waits) {
        Map<String, List<String>> rows = new LinkedHashMap<>();
        rows.put("opening to heard, all", cells(waits.heard()));
        rows.put("opening to heard, watchers", cells(waits.watchersHeard()));
        rows.put("opening to heard, winners", cells(waits.winnersHeard()));
        rows.put("opening to paid", cells(waits.paid()));
        rows.put("payment report to its 200", cells(waits.reportToAnswer()));
        rows.values().removeIf(List::isEmpty);
        return rows;
    }

    /** What buyers would complain of, whether or not a promise was broken. */
    static Map<String, String> letDowns(Report report) {
        Map<String, Long> failed = report.told().failedPagePolls();
        Map<String, String> rows = new LinkedHashMap<>();
        rows.put(
                "Failed page polls",
                count(report.failedPagePolls()) + " of " + count(report.pagePolls())
                        + (failed.isEmpty() ? "" : " (" + counts(failed) + ")"));
        rows.put("Buyers who never heard", count(report.waits().neverHeard()));
        rows.put("Expired while paying", count(report.waits().expiredWhilePaying()));
        return rows;
    }

    private static List<String> cells(Latency millis) {
        Stream<String> seconds = Stream.of(millis.p50(), millis.p90(), millis.p99(), millis.max())
                .map(each -> String.format(Locale.ROOT, "%.2f", each / 1000));
        return millis.count() == 0
                ? List.of()
                : Stream.concat(seconds, Stream.of(count(millis.count()))).toList();
    }

    static Map<String, String> facts(Report report, Recovery drill) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(
                "Fault",
                "%s after the opening, with %s of %s units accepted"
                        .formatted(
                                seconds(drill.faultAt()),
                                count(drill.acceptedBeforeFault()),
                                count(report.plan().stock())));
        String target = " (target " + Recovery.TARGET_SECONDS + " s: " + (drill.missedTarget() ? "MISSED)" : "met)");
        facts.put("Selling resumed", seconds(drill.resumedAfter()) + (drill.hasTarget() ? target : ""));
        facts.put("All stored", seconds(drill.storedAfter()));
        facts.put("Stack whole", seconds(drill.wholeAfter()));
        if (drill.soldWithoutRedis() > 0) {
            facts.put("Without Redis", count(drill.soldWithoutRedis()) + " purchases accepted");
        }
        if (drill.fault() == Fault.REDIS_FAILOVER) {
            facts.put("Rejected", count(report.rejected()) + " purchases, whose buyers were not asked to pay");
        }
        return facts;
    }

    static Map<String, String> facts(QueueFigures queue) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Tickets", count(queue.tickets()) + ", of which " + count(queue.shuffled()) + " were shuffled");
        facts.put("Start to first turn", seconds(queue.firstTurnSeconds()));
        Double pace = queue.realOrdersPerSecond();
        facts.put(
                "Real pace",
                (pace == null ? "too few turns to tell" : String.format(Locale.ROOT, "%,.1f a second", pace))
                        + " (set to " + count(queue.ordersPerSecond()) + ")");
        Double median = queue.medianEstimateError();
        Double worst = queue.worstEstimateError();
        facts.put(
                "Wait estimate",
                median == null || worst == null
                        ? "nobody who was told \"certain\" waited " + QueueFigures.SHORTEST_WAIT_SECONDS + " s"
                        : String.format(
                                Locale.ROOT,
                                "off by %.0f%% in the median and %.0f%% at worst, for %,d buyers",
                                100 * median,
                                100 * worst,
                                queue.estimates()));
        Double noChance = queue.noChanceSeconds();
        facts.put("No chance shown", seconds(noChance) + (noChance == null ? "" : " after the last payment"));
        return facts;
    }

    static String label(Kind kind) {
        return switch (kind) {
            case OVERSOLD, LOST, DUPLICATED, STRANDED -> kind.name().toLowerCase(Locale.ROOT);
            case MONEY -> "money mismatches";
            case BOOKS -> "book mismatches";
            case UNEXPECTED -> "unexpected answers";
            case QUEUE -> "queue mismatches";
        };
    }

    static List<String> examples(Report report, Kind kind) {
        List<Finding> findings = report.findings().stream()
                .filter(finding -> finding.kind() == kind)
                .toList();
        List<String> lines = new ArrayList<>();
        findings.stream()
                .limit(EXAMPLES_PER_KIND)
                .forEach(finding -> lines.add("[" + count(finding.count()) + "] " + finding.detail()));
        if (findings.size() > EXAMPLES_PER_KIND) {
            lines.add("and " + count(findings.size() - EXAMPLES_PER_KIND) + " more, which --json lists");
        }
        return lines;
    }

    static String counts(Map<String, Long> counts) {
        return counts.isEmpty()
                ? "none"
                : counts.entrySet().stream()
                        .map(entry -> entry.getKey() + ": " + count(entry.getValue()))
                        .collect(joining("; "));
    }

    static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    static String seconds(@Nullable Double seconds) {
        return seconds == null ? "never" : String.format(Locale.ROOT, "%.1f s", seconds);
    }
}
