package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.bench.Probe.Kind;
import dev.doorbuster.cli.bench.Probe.Latencies;
import dev.doorbuster.cli.rehearsal.crowd.PaymentProvider;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.HdrHistogram.Histogram;

/** Whether a flood on one sale slows another's buyers. The machine's speed varies, so quiet and floods take turns. */
record IsolationBenchmark(Sales sales, PaymentProvider provider, int buyers, Figures figures) {
    private static final int REPORTS_PER_HUNDRED_BUYERS = 6;
    private static final int BUYERS_PER_PURCHASE = 5;
    private static final int BUYERS_PER_PROBE_ROUND = 1_000;
    private static final int FEWEST_PROBE_ROUNDS = 10;
    private static final double MOST_SLOWDOWN = 2;

    private record Turn(Latencies quiet, Latencies pages, Latencies payments, Latencies purchases) {}

    void run() throws IOException, InterruptedException {
        List<Turn> turns = Median.threeWarmRuns(
                () -> new Turn(probe().alone(), duringPagePolls(), duringPaymentReports(), duringPurchases()));
        describe("quiet", "Probes of a quiet shop", turns, Turn::quiet, false);
        describe("pageFlood", "Probes during another sale's page polls", turns, Turn::pages, true);
        String reports = String.format(Locale.ROOT, "Probes during another sale's %,d payment reports", reportCount());
        describe("paymentFlood", reports, turns, Turn::payments, true);
        describe("purchaseFlood", "Probes during another sale's purchases", turns, Turn::purchases, true);
    }

    private Probe probe() throws IOException, InterruptedException {
        return new Probe(sales, provider, Math.max(FEWEST_PROBE_ROUNDS, buyers / BUYERS_PER_PROBE_ROUND));
    }

    private int reportCount() {
        return buyers * REPORTS_PER_HUNDRED_BUYERS / 100;
    }

    private Latencies duringPagePolls() throws IOException, InterruptedException {
        OpenSale sale = OpenSale.of(sales, 1, Map.of());
        Requests polls = Requests.fromVisitors(sale.port(), sale.page(), buyers);
        Latencies latencies = probe().during(onStart -> polls.send(LoadGenerator.CONNECTIONS, onStart));
        sale.end();
        return latencies;
    }

    /** Each report has a connection of its own, so that all arrive at once. */
    private Latencies duringPaymentReports() throws IOException, InterruptedException {
        int count = reportCount();
        OpenSale sale = OpenSale.of(sales, count, Map.of());
        Requests reports = sale.sell(count).startPayments(provider).reports();
        Latencies latencies = probe().during(onStart -> reports.send(count, onStart));
        sale.check(0, count);
        sale.end();
        return latencies;
    }

    private Latencies duringPurchases() throws IOException, InterruptedException {
        int count = buyers / BUYERS_PER_PURCHASE;
        OpenSale sale = OpenSale.of(sales, count, Map.of());
        // The tokens are signed now, since signing would take the cores from the probe.
        sale.buyers().growTo(count);
        Latencies latencies = probe().during(onStart -> {
            onStart.run();
            sale.claim(count);
        });
        sale.awaitHeld(count);
        sale.check(count, 0);
        sale.end();
        return latencies;
    }

    private void describe(
            String name, String label, List<Turn> turns, Function<Turn, Latencies> phase, boolean flooded) {
        figures.add(
                name + "Probes",
                label,
                (double) together(turns, phase, Kind.PAGE).getTotalCount(),
                "of a kind");
        for (Kind kind : Kind.values()) {
            String prefix = name + kind.figureName;
            double median = medianMillis(turns, phase, kind);
            figures.add(prefix + "MedianMs", "  " + kind.label + ", median", median, "ms");
            if (flooded) {
                figures.atMost(
                        prefix + "Ratio",
                        "    against quiet",
                        median / medianMillis(turns, Turn::quiet, kind),
                        "x",
                        MOST_SLOWDOWN);
            }
            figures.add(
                    prefix + "P99Ms", "    p99", together(turns, phase, kind).getValueAtPercentile(99) / 1e6, "ms");
        }
    }

    private static double medianMillis(List<Turn> turns, Function<Turn, Latencies> phase, Kind kind) {
        List<Double> medians = turns.stream()
                .map(turn -> phase.apply(turn).nanosOf(kind).getValueAtPercentile(50) / 1e6)
                .toList();
        return Median.of(medians, Double::doubleValue);
    }

    /** One turn has too few probes for a p99. */
    private static Histogram together(List<Turn> turns, Function<Turn, Latencies> phase, Kind kind) {
        Histogram all = new Histogram(3);
        turns.forEach(turn -> all.add(phase.apply(turn).nanosOf(kind)));
        return all;
    }
}
