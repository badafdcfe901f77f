package dev.doorbuster.cli.rehearsal.bots;

import java.util.Formatter;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The bots' shares, for a terminal and for scripts. */
public record BotReport(long seed, List<Result> sales) {
    private static final String ROW = "%-35s %12s %9s %14s %12s %12s%n";
    private static final int MOST_EXAMPLES = 10;
    /** A third of the quickest reaction. */
    private static final int TOLERABLE_LATENESS_MILLIS = 100;

    public boolean passed() {
        return sales.stream().allMatch(Result::passed);
    }

    public String text() {
        var text = new Formatter(Locale.ROOT);
        Shares crowd = sales.get(0).shares();
        text.format(
                "%nBots have %,d of %,d accounts: %s.%n", crowd.bots(), crowd.accounts(), percent(crowd.ofAccounts()));
        Population.assumptions().forEach(assumption -> text.format("  %s%n", assumption));
        text.format("%n" + ROW, "", "bots' units", "share", "people barred", "bots done", "clicks late");
        sales.forEach(sale -> row(sale, text));
        text.format("Clicks late: how long this process held up people's clicks until the bots were done (p99).%n%n");
        sales.forEach(sale -> remarks(sale, text));
        String fair = sales.stream().anyMatch(sale -> sale.setup() == Setup.QUEUE) ? "draw or the queue" : "draw";
        String verdict = passed() ? "PASSED: every promise held, and bots gained nothing in the " + fair : "FAILED";
        return text.format("%n%s (seed %d)%n", verdict, seed).toString();
    }

    public String json() {
        Shares crowd = sales.get(0).shares();
        ObjectNode json = JsonMapper.shared()
                .createObjectNode()
                .put("passed", passed())
                .put("seed", seed)
                .put("buyers", crowd.accounts())
                .put("bots", crowd.bots())
                .put("botShareOfAccounts", crowd.ofAccounts())
                .putPOJO("assumptions", Population.assumptions());
        ObjectNode bySetup = json.putObject("sales");
        sales.forEach(sale -> fill(bySetup.putObject(sale.setup().key), sale));
        return JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(json) + "\n";
    }

    private static void row(Result sale, Formatter text) {
        Race.Pace pace = sale.pace();
        text.format(
                ROW,
                sale.setup().label,
                sale.shares().botUnits() + "/" + sale.shares().units(),
                percent(sale.shares().ofUnits()),
                sale.peopleBarred(),
                pace == null ? "-" : pace.lastBotUnitSeconds() + " s",
                pace == null || pace.clicksLateMillis().count() == 0
                        ? "-"
                        : pace.clicksLateMillis().p99() + " ms");
    }

    private static void remarks(Result sale, Formatter text) {
        String name = "Sale " + sale.saleId() + " (" + sale.setup().key + ")";
        Shares shares = sale.shares();
        Race.Pace pace = sale.pace();
        if (sale.setup().isShuffled()) {
            text.format(
                    "The %s's shares %s. A fair draw gives bots %s with a standard error of %.2f points,%n"
                            + "and from %,d to %,d units in all but one of %,d draws.%n",
                    sale.setup().key,
                    shares.agree() ? "agree" : "DO NOT AGREE",
                    percent(shares.ofAccounts()),
                    100 * shares.standardError(),
                    shares.fairRange().least(),
                    shares.fairRange().most(),
                    Shares.ONE_IN);
        } else if (pace != null && pace.clicksLateMillis().p99() > TOLERABLE_LATENESS_MILLIS) {
            text.format("%s: this machine sent clicks late, so the bots' share may be too high.%n", name);
        }
        sale.findings().stream()
                .limit(MOST_EXAMPLES)
                .forEach(finding -> text.format("%s: %s: %s%n", name, finding.kind(), finding.detail()));
    }

    private static void fill(ObjectNode json, Result sale) {
        Shares shares = sale.shares();
        json.put("passed", sale.passed())
                .put("saleId", sale.saleId())
                .put("units", shares.units())
                .put("botUnits", shares.botUnits())
                .put("botShareOfUnits", shares.ofUnits())
                .put("peopleBarred", sale.peopleBarred());
        if (sale.setup().isShuffled()) {
            json.put("sharesAgree", shares.agree())
                    .put("standardError", shares.standardError())
                    .putPOJO("fairBotUnits", shares.fairRange());
        } else {
            json.putPOJO("pace", sale.pace());
        }
        ObjectNode toBots = json.putObject("answersToBots");
        sale.answersToBots().forEach((step, counts) -> toBots.putPOJO(step.label(), counts));
        ObjectNode toPeople = json.putObject("answersToPeople");
        sale.answersToPeople().forEach((step, counts) -> toPeople.putPOJO(step.label(), counts));
        json.putPOJO("findings", sale.findings());
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }
}
