package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.rehearsal.crowd.PaymentProvider;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What the winners of one sale do after the claim. All of them take one step before any takes the next. */
record PayBenchmark(Sales sales, PaymentProvider provider, int buyers, Figures figures) {
    private static final int BUYERS_PER_WINNER = 20;
    private static final int POLLS_PER_WINNER = 4;
    /** The target for payments. The two steps before a payment must keep up with it, so it is theirs too. */
    private static final double LEAST_PAYMENT_RATIO = 0.012;

    private record Steps(Answers polls, Answers addresses, Answers starts, Answers reports) {}

    void run() throws IOException, InterruptedException {
        List<Steps> runs = Median.threeWarmRuns(this::pay);
        figures.medianRun("orderPolls", "Polls of stored orders", step(runs, Steps::polls), 0.06);
        figures.medianRun("addresses", "Addresses saved", step(runs, Steps::addresses), LEAST_PAYMENT_RATIO);
        figures.medianRun("paymentStarts", "Payments started", step(runs, Steps::starts), LEAST_PAYMENT_RATIO);
        figures.medianRun(
                "paymentReports",
                "Payments of one sale, from report to committed",
                step(runs, Steps::reports),
                LEAST_PAYMENT_RATIO);
        figures.medianRun("cancellations", "Cancellations in one sale", Median.threeWarmRuns(this::cancel), 0);
    }

    private static List<Answers> step(List<Steps> runs, Function<Steps, Answers> step) {
        return runs.stream().map(step).toList();
    }

    private int winnerCount() {
        return Math.max(LoadGenerator.CONNECTIONS, buyers / BUYERS_PER_WINNER);
    }

    private Steps pay() throws IOException, InterruptedException {
        int count = winnerCount();
        OpenSale sale = OpenSale.of(sales, count, Map.of("requiresAddress", true));
        Winners winners = sale.sell(count);
        Answers polls = winners.polls().times(POLLS_PER_WINNER).send();
        Answers addresses = winners.addresses().send();
        Winners.StartedPayments started = winners.startPayments(provider);
        Answers reports = started.reports().send();
        // A report's 200 means that it is committed, so the check does not wait.
        sale.check(0, count);
        sale.requireOrders("PAID", count);
        sale.end();
        return new Steps(polls, addresses, started.answers(), reports);
    }

    private Answers cancel() throws IOException, InterruptedException {
        int count = winnerCount();
        OpenSale sale = OpenSale.of(sales, count, Map.of());
        Answers answers = sale.sell(count).cancellations().send();
        sale.check(0, 0);
        sale.requireOrders("CANCELLED", count);
        sale.end();
        return answers;
    }
}
