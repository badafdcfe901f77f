package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.rehearsal.audit.Finding.Kind;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The report for scripts. */
final class JsonReport {

    private JsonReport() {}

    static String of(Report report) {
        ObjectNode json = JsonMapper.shared()
                .createObjectNode()
                .put("passed", report.passed())
                .put("oversold", report.count(Kind.OVERSOLD))
                .put("lost", report.count(Kind.LOST))
                .put("duplicated", report.count(Kind.DUPLICATED))
                .put("stranded", report.count(Kind.STRANDED))
                .put("moneyMismatches", report.count(Kind.MONEY))
                .put("bookMismatches", report.count(Kind.BOOKS))
                .put("unexpected", report.count(Kind.UNEXPECTED))
                .put("held", report.stored().held())
                .put("sold", report.stored().sold())
                .put("buyers", report.plan().buyers())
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
        ObjectNode steps = json.putObject("steps");
        report.latencies()
                .forEach((step, latency) -> steps.putObject(step.label())
                        .putPOJO("outcomes", report.told().outcomes().get(step))
                        .putPOJO("latencyMillis", latency));
        json.putPOJO("findings", report.findings());
        return JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(json) + "\n";
    }
}
