package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.rehearsal.audit.Finding.Kind;
import dev.doorbuster.cli.rehearsal.crowd.Waits;
import dev.doorbuster.cli.rehearsal.drill.Recovery;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The report for scripts. */
final class JsonReport {

    private JsonReport() {}

    /** One sale stands at the top. Several are listed under {@code drills}, below their joint verdict. */
    static String of(List<Report> reports) {
        ObjectNode json = reports.size() == 1 ? sale(reports.get(0)) : verdict(reports);
        if (reports.size() > 1) {
            json.putArray("drills")
                    .addAll(reports.stream().map(JsonReport::sale).toList());
        }
        return JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(json) + "\n";
    }

    private static ObjectNode verdict(List<Report> reports) {
        ToLongFunction<Kind> total =
                kind -> reports.stream().mapToLong(report -> report.count(kind)).sum();
        return JsonMapper.shared()
                .createObjectNode()
                .put("passed", reports.stream().allMatch(Report::passed))
                .put("oversold", total.applyAsLong(Kind.OVERSOLD))
                .put("lost", total.applyAsLong(Kind.LOST))
                .put("duplicated", total.applyAsLong(Kind.DUPLICATED))
                .put("stranded", total.applyAsLong(Kind.STRANDED))
                .put("moneyMismatches", total.applyAsLong(Kind.MONEY))
                .put("bookMismatches", total.applyAsLong(Kind.BOOKS))
                .put("unexpected", total.applyAsLong(Kind.UNEXPECTED))
                .put("queueMismatches", total.applyAsLong(Kind.QUEUE))
                .put("rejected", reports.stream().mapToLong(Report::rejected).sum());
    }

    private static ObjectNode sale(Report report) {
        ObjectNode json = verdict(List.of(report))
                .put("held", report.stored().held())
                .put("sold", report.stored().sold())
                .put("buyers", report.plan().buyers())
                .put("watchers", report.plan().watchers())
                .put("stock", report.plan().stock())
                .put("paymentWindowSeconds", report.plan().paymentWindow().toSeconds())
                .put("seed", report.plan().seed())
                .put("saleId", report.saleId())
                .put("sku", report.sku())
                .put("seconds", Report.seconds(report.length()))
                .put("payments", report.told().payments().size())
                .put("refundsDue", report.refundsDue())
                .putPOJO("orders", report.ordersByStatus());
        json.putObject("rush")
                .put("seconds", Report.seconds(report.rush().length()))
                .put("buyersPerSecond", report.rush().buyersPerSecond())
                .put("requestsPerSecond", report.rush().requestsPerSecond())
                .putPOJO("timeToAnswerMillis", report.rush().timeToAnswer());
        Waits waits = report.waits();
        json.put("pagePolls", report.pagePolls())
                .put("failedPagePolls", report.failedPagePolls())
                .put("neverHeard", waits.neverHeard())
                .put("expiredWhilePaying", waits.expiredWhilePaying());
        json.putObject("heardMillis")
                .putPOJO("all", waits.heard())
                .putPOJO("watchers", waits.watchersHeard())
                .putPOJO("winners", waits.winnersHeard());
        json.putPOJO("paidMillis", waits.paid()).putPOJO("paymentReportMillis", waits.reportToAnswer());
        ObjectNode steps = json.putObject("steps");
        report.latencies()
                .forEach((step, latency) -> steps.putObject(step.label())
                        .putPOJO("outcomes", report.told().outcomes().get(step))
                        .putPOJO("latencyMillis", latency));
        json.putPOJO("findings", report.findings());
        if (report.queue() != null) {
            json.putPOJO("queue", report.queue());
        }
        Recovery drill = report.drill();
        if (drill != null) {
            json.putObject("drill")
                    .put("fault", drill.fault().label())
                    .put("faultAtSeconds", rounded(drill.faultAt()))
                    .put("acceptedBeforeFault", drill.acceptedBeforeFault())
                    .put("resumedAfterSeconds", rounded(drill.resumedAfter()))
                    .put("missedTarget", drill.missedTarget())
                    .put("storedAfterSeconds", rounded(drill.storedAfter()))
                    .put("wholeAfterSeconds", rounded(drill.wholeAfter()))
                    .put("soldWithoutRedis", drill.soldWithoutRedis())
                    .putPOJO("problems", drill.problems());
        }
        return json;
    }

    private static @Nullable Double rounded(@Nullable Double seconds) {
        return seconds == null ? null : Math.round(seconds * 1000) / 1000.0;
    }
}
