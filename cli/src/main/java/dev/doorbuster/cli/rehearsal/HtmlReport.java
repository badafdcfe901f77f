package dev.doorbuster.cli.rehearsal;

import static j2html.TagCreator.a;
import static j2html.TagCreator.body;
import static j2html.TagCreator.div;
import static j2html.TagCreator.document;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.head;
import static j2html.TagCreator.html;
import static j2html.TagCreator.main;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;
import static j2html.TagCreator.styleWithInlineFile;
import static j2html.TagCreator.table;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.title;
import static j2html.TagCreator.tr;

import dev.doorbuster.cli.rehearsal.audit.Finding.Kind;
import dev.doorbuster.cli.rehearsal.audit.QueueFigures;
import dev.doorbuster.cli.rehearsal.drill.Recovery;
import j2html.tags.DomContent;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The report for a browser: one file that runs no script and loads nothing. The builder escapes all text. */
final class HtmlReport {

    private static final String TITLE = "Doorbuster rehearsal";

    private HtmlReport() {}

    static String of(List<Report> reports) {
        return document(html(
                        head(
                                meta().withCharset("utf-8"),
                                meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                                meta().attr("http-equiv", "Content-Security-Policy")
                                        .withContent("default-src 'none'; style-src 'unsafe-inline'"),
                                title(TITLE),
                                styleWithInlineFile("/report.css")),
                        body(main(h1(TITLE))
                                .with(reports.size() > 1 ? summary(reports) : each())
                                .with(reports.stream().map(HtmlReport::sale))))
                .withLang("en"));
    }

    private static DomContent summary(List<Report> drills) {
        var table = table(tr(each(Wording.SUMMARY_HEAD, name -> th(name)))).withClass("summary");
        for (Report report : drills) {
            List<String> cells = Wording.summary(report);
            table.with(tr(td(a(cells.get(0)).withHref("#" + report.sku())))
                    .with(cells.stream().skip(1).map(HtmlReport::cell)));
        }
        return each(
                verdict(Wording.verdict(drills), drills.stream().allMatch(Report::passed)),
                table,
                p("Times count from the fault. Selling should resume within %d s of losing Redis."
                                .formatted(Recovery.TARGET_SECONDS))
                        .withClass("note"));
    }

    private static DomContent sale(Report report) {
        Recovery drill = report.drill();
        QueueFigures queue = report.queue();
        Plan plan = report.plan();
        String terms = "%s buyers, %s of them watching, %s units, %d s to pay, seed %d. Sale %s, audited at %s."
                .formatted(
                        Wording.count(plan.buyers()),
                        Wording.count(plan.watchers()),
                        Wording.count(plan.stock()),
                        plan.paymentWindow().toSeconds(),
                        plan.seed(),
                        report.saleId(),
                        report.stored().readAt().truncatedTo(ChronoUnit.SECONDS));
        return section(
                        h2(
                                drill == null
                                        ? "A sale with no fault"
                                        : drill.fault().label()),
                        drill == null ? each() : p(drill.fault().story() + "."),
                        p(terms).withClass("note"),
                        verdict(Wording.verdict(report), report.passed()),
                        drill == null ? each() : recovery(report, drill),
                        queue == null ? each() : each(h3("Queue"), facts(Wording.facts(queue))),
                        div(div(h3("Audit"), promises(report)), div(h3("Funnel"), funnel(report)))
                                .withClass("columns"),
                        h3("What buyers waited for"),
                        waits(report),
                        new Charts(report.timeline(), drill).all(),
                        h3("Answers by step"),
                        steps(report))
                .withId(report.sku());
    }

    private static DomContent recovery(Report report, Recovery drill) {
        return each(
                each(
                        drill.problems(),
                        problem -> p("The drill failed: " + problem).withClass("bad")),
                facts(Wording.facts(report, drill)));
    }

    private static DomContent facts(Map<String, String> facts) {
        return table(each(facts, (name, value) -> tr(th(name), cell(value)))).withClass("facts");
    }

    private static DomContent waits(Report report) {
        var table = table(tr(th("seconds"), numberHeads("p50", "p90", "p99", "max", "count")));
        Wording.waits(report.waits())
                .forEach((name, cells) -> table.with(tr(th(name), each(cells, HtmlReport::number))));
        return each(table, facts(Wording.letDowns(report)));
    }

    private static DomContent promises(Report report) {
        var table = table();
        for (Kind kind : report.kinds()) {
            long count = report.count(kind);
            table.with(tr(th(Wording.label(kind)), td(Wording.count(count)).withClass(count > 0 ? "bad n" : "n")));
            Wording.examples(report, kind)
                    .forEach(example ->
                            table.with(tr(td(example).withColspan("2").withClass("example"))));
        }
        return table;
    }

    private static DomContent funnel(Report report) {
        var table = table().withClass("funnel");
        report.funnel().forEach((stage, buyers) -> {
            String width = String.format(
                    Locale.ROOT, "width:%.2f%%", 100.0 * buyers / report.plan().buyers());
            table.with(tr(
                    th(stage),
                    number(Wording.count(buyers)),
                    td(div().withClass("served").withStyle(width))));
        });
        return table;
    }

    private static DomContent steps(Report report) {
        var table = table(tr(th("step"), numberHeads("p50 ms", "p99 ms"), th("answers")));
        report.latencies()
                .forEach((step, latency) -> table.with(tr(
                        th(step.label()),
                        number(latency.p50()),
                        number(latency.p99()),
                        td(Wording.counts(report.answers(step))))));
        return table;
    }

    private static DomContent verdict(String text, boolean passed) {
        return p(text).withClass(passed ? "verdict passed" : "verdict failed");
    }

    private static DomContent numberHeads(String... names) {
        return each(List.of(names), name -> th(name).withClass("n"));
    }

    private static DomContent number(Object value) {
        return td(value.toString()).withClass("n");
    }

    private static DomContent cell(String text) {
        return td(text).withCondClass(text.contains("FAILED") || text.contains("MISSED"), "bad");
    }
}
