package dev.doorbuster.cli.rehearsal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cli.rehearsal.audit.Finding;
import dev.doorbuster.cli.rehearsal.audit.QueueFigures;
import dev.doorbuster.cli.rehearsal.audit.Stored;
import dev.doorbuster.cli.rehearsal.audit.Told;
import dev.doorbuster.cli.rehearsal.crowd.Waits;
import dev.doorbuster.cli.rehearsal.drill.Fault;
import dev.doorbuster.cli.rehearsal.drill.Recovery;
import dev.doorbuster.cli.rehearsal.timeline.Outcome;
import dev.doorbuster.cli.rehearsal.timeline.Timeline;
import dev.doorbuster.cli.rehearsal.traffic.Latency;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ReportsTest {

    private static final Latency LATENCY = new Latency(10, 2, 5, 40, 50);
    private static final Waits WAITS = new Waits(
            new Latency(9, 1000, 2000, 3000, 4000),
            new Latency(4, 500, 600, 700, 800),
            new Latency(5, 100, 200, 300, 400),
            1,
            new Latency(3, 5000, 6000, 7000, 8000),
            2,
            LATENCY);
    private static final Map<String, Long> PAGES = Map.of("200", 4L, "304", 13L, "503 UNAVAILABLE", 3L);
    private static final Report PLAIN = report("sale", List.of(), null);
    private static final Report SLOW = report("sale", List.of(), drill(Fault.KILL_REDIS, 6.5));
    private static final Report OVERSOLD =
            report("sale", List.of(new Finding(Finding.Kind.OVERSOLD, 2, "too many")), drill(Fault.KILL_ORDER, 9));

    @Test
    void thePageShowsTheVerdictTheFunnelAndThePlots() {
        assertThat(HtmlReport.of(List.of(PLAIN)))
                .contains("PASSED: every promise held")
                .contains("<th>got an entry</th><td class=\"n\">7</td>", "width:70.00%")
                .contains("Purchase accepted (202): 5", "aria-label=\"Latency\"", "aria-label=\"Backlog\"")
                .contains(".verdict {")
                .doesNotContain("class=\"fault\"", "class=\"summary\"", "NaN", "Infinity");
    }

    @Test
    void everyReportShowsTheWaitsAndTheFailedPagePolls() {
        assertThat(TextReport.of(PLAIN))
                .containsPattern("opening to heard, watchers +0.50 +0.60 +0.70 +0.80 +4")
                .containsPattern("opening to paid +5.00 +6.00 +7.00 +8.00 +3")
                .containsPattern("Failed page polls +3 of 20 \\(503 UNAVAILABLE: 3\\)")
                .contains("PASSED: every promise held; 3 of 20 page polls failed");
        assertThat(HtmlReport.of(List.of(PLAIN)))
                .contains("<th>opening to heard, winners</th><td class=\"n\">0.10</td>", "3 of 20 page polls failed");
        JsonNode json = json(List.of(PLAIN));
        assertThat(json.required("watchers").intValue()).isEqualTo(4);
        assertThat(json.required("failedPagePolls").intValue()).isEqualTo(3);
        assertThat(json.required("neverHeard").intValue()).isEqualTo(1);
        assertThat(json.required("expiredWhilePaying").intValue()).isEqualTo(2);
        assertThat(json.at("/heardMillis/all/max").doubleValue()).isEqualTo(4000);
        assertThat(json.at("/paidMillis/p50").doubleValue()).isEqualTo(5000);
        assertThat(json.at("/paymentReportMillis/p99").doubleValue()).isEqualTo(40);
    }

    @Test
    void theFaultAndTheLedgerPathAreMarkedAtTheirTimes() {
        // Ten seconds span 848 from x = 56.
        assertThat(HtmlReport.of(List.of(SLOW)))
                .containsPattern("<rect x=\"140.8\" [^>]*width=\"678.4\" [^>]*class=\"fault\"")
                .containsPattern("<rect x=\"395.2\" [^>]*width=\"169.6\" [^>]*class=\"ledger\"");
    }

    @Test
    void whatAServerSaidStaysTextAndNothingIsLoaded() {
        String markup = "\"><script src='//x'>&";
        Report report = report(
                markup,
                List.of(new Finding(Finding.Kind.LOST, 1, markup)),
                new Recovery(Fault.KILL_MYSQL, 1, 1, null, null, 8, 0, List.of(markup)));

        assertThat(HtmlReport.of(List.of(report, report)))
                .contains("[1] &quot;&gt;&lt;script src=&#x27;//x&#x27;&gt;&amp;")
                .doesNotContain("<script", "<link", "<img", "url(", "@import", "http:", "https:");
    }

    @Test
    void severalDrillsHaveASummaryFirstAndFailIfOneDoes() {
        List<Report> drills = List.of(SLOW, OVERSOLD);

        assertThat(HtmlReport.of(drills))
                .containsSubsequence("FAILED: 1 of 2 drills", "class=\"summary\"", "<h2>kill-redis", "<h2>kill-order");
        assertThat(TextReport.summary(drills))
                .containsPattern("kill-redis +passed +6.5 s MISSED")
                .containsPattern("kill-order +FAILED +9.0 s +7.0 s +8.0 s +2");
        JsonNode json = json(drills);
        assertThat(json.required("passed").booleanValue()).isFalse();
        assertThat(json.required("oversold").intValue()).isEqualTo(2);
        assertThat(json.at("/drills/1/drill/fault").asString()).isEqualTo("kill-order");
    }

    @Test
    void oneDrillHasAllTheFieldsOfAPlainRehearsal() {
        assertThat(json(List.of(SLOW)).propertyNames())
                .containsAll(json(List.of(PLAIN)).propertyNames())
                .contains("passed", "oversold", "lost", "duplicated", "stranded", "held", "sold", "rush", "findings");
        assertThat(json(List.of(SLOW)).at("/drill/missedTarget").booleanValue()).isTrue();
    }

    @Test
    void aDrillThatProvedNothingFailsDespiteACleanAudit() {
        var tooLate = new Recovery(Fault.WIPE_REDIS, 1, 5, null, 0.1, 1, 0, List.of("the fault came too late"));

        assertThat(TextReport.of(report("sale", List.of(), tooLate)))
                .contains("The drill failed: the fault came too late", "FAILED")
                .doesNotContain("PASSED");
    }

    private static JsonNode json(List<Report> reports) {
        return JsonMapper.shared().readTree(JsonReport.of(reports));
    }

    private static Recovery drill(Fault fault, double resumedAfter) {
        return new Recovery(fault, 1, 2, resumedAfter, 7.0, 8, 3, List.of());
    }

    @Test
    void aQueueAddsItsFiguresAndItsCountToEveryReport() {
        var figures = new QueueFigures(10, 9, 8, 0.4, 9.9, 3, 0.05, 0.12, 1.5);
        Report queue = report("sale", List.of(new Finding(Finding.Kind.QUEUE, 2, "overtaken")), null, figures);

        assertThat(List.of(TextReport.of(queue), HtmlReport.of(List.of(queue))))
                .allSatisfy(text -> assertThat(text)
                        .contains(
                                "9.9 a second", "12% at worst", "1.5 s after the last", "queue mismatches", "FAILED"));
        assertThat(JsonReport.of(List.of(queue)))
                .containsIgnoringWhitespaces("\"queueMismatches\":2", "\"firstTurnSeconds\":0.4");
        assertThat(TextReport.of(PLAIN)).doesNotContain("queue mismatches");
    }

    /** The name stands wherever a server's text does. */
    private static Report report(String name, List<Finding> findings, @Nullable Recovery drill) {
        return report(name, findings, drill, null);
    }

    private static Report report(
            String name, List<Finding> findings, @Nullable Recovery drill, @Nullable QueueFigures queue) {
        var timeline = new Timeline(
                0,
                10,
                List.of(new Timeline.Slice(0.5, Map.of(Outcome.ACCEPTED, 5L, Outcome.RETRY, 9L), LATENCY)),
                List.of(
                        new Timeline.Sample(0, 0, 5, 0, false),
                        new Timeline.Sample(4, 4, 3, 2, true),
                        new Timeline.Sample(6, 6, 0, 0, true),
                        new Timeline.Sample(9, 9, 0, 0, false)));
        return new Report(
                new Plan(10, 4, 5, Duration.ofSeconds(10), 1),
                name,
                name,
                Duration.ofSeconds(12),
                new Report.Rush(Duration.ofSeconds(1), 64, 20, LATENCY),
                WAITS,
                Map.of(Step.ENTRY, LATENCY),
                new Told(
                        List.of(),
                        Map.of(),
                        List.of(),
                        0,
                        Map.of(Step.ENTRY, Map.of(name, 7L), Step.PAGE, PAGES),
                        Map.of()),
                new Stored(
                        Instant.EPOCH,
                        List.of(new Stored.Order("o", "ann", "PAID", 1, 1999, null)),
                        List.of(),
                        new Stored.Stock(5, 4, 0, 0, 1),
                        new Stored.SaleAudit(5, 0, 0, 0, 1, 4, true, true)),
                findings,
                7,
                timeline,
                drill,
                queue);
    }
}
