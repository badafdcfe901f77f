package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.stack.Child;
import dev.doorbuster.cli.stack.Prometheus;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The cart's measures and their targets. Fewer buyers than the default also mean a smaller shop. */
final class CartBenchmark {
    private static final int BUYERS_PER_SHOPPER = 5;
    private static final int CALLS_PER_SHOPPER = 2;
    private static final int LINES = 20;
    private static final int PROMOTIONS = 100;
    private static final int MOST_PRODUCTS = 1_000;
    private static final int MOST_PROMOTIONS = 1_000;
    private static final int MOST_LINES = 200;
    private static final int SAMPLES = 100;
    private static final int QUIET_MILLIS = 1_000;
    private static final int LONGEST_WAIT_ROUNDS = 120;

    private final Sales sales;
    private final List<Child> instances;
    private final Consumer<Figure> report;
    private final Assortment assortment;
    private final List<Shopper> shoppers;
    private final Buyers identities;
    private final Shopping shopping;
    /** For what does not measure the gateway: it is quicker, and has no rate limits. */
    private final Shopping pastTheGateway;

    CartBenchmark(Sales sales, List<Child> instances, int buyers, Consumer<Figure> report) {
        this.sales = sales;
        this.instances = instances;
        this.report = report;
        int count = buyers / BUYERS_PER_SHOPPER;
        assortment = new Assortment(Math.min(MOST_PRODUCTS, count));
        shoppers = IntStream.range(0, count)
                .mapToObj(number -> new Shopper(number, assortment))
                .toList();
        // A stack that is kept still has the carts of the run before.
        identities =
                sales.buyers().others("shopper-" + UUID.randomUUID().toString().substring(0, 8));
        shopping = new Shopping(sales.gateway().getPort(), identities);
        pastTheGateway = new Shopping(instances.get(0).port(), identities);
    }

    void run(double nginx) throws IOException, InterruptedException {
        identities.growTo(shoppers.size());
        try (Store store = new Store(sales.traffic(), sales.adminToken(), assortment)) {
            store.stock();
            // This warms up the cart service. It comes before the promotions, which would only slow it down.
            pastTheGateway.fill(shoppers, LINES);
            store.promoteUpTo(PROMOTIONS);
            mix(nginx);
            int promotions = Math.min(MOST_PROMOTIONS, shoppers.size());
            store.promoteUpTo(promotions);
            pricing(promotions);
            store.check(
                    shoppers.stream()
                            .filter(shopper -> !shopper.inDoubt())
                            .limit(SAMPLES)
                            .toList(),
                    identities);
        }
    }

    private void mix(double nginx) throws IOException, InterruptedException {
        int requests = CALLS_PER_SHOPPER * shoppers.size();
        // The JIT compilers need about this many calls.
        shopping.mix(shoppers, LINES, 6 * requests);
        double transactionsBefore = transactionsOnceQuiet();
        double editsBefore = metric("edits_total");
        Answers answers = Median.ofThree(() -> shopping.mix(shoppers, LINES, requests), Answers::seconds);
        double merged = (metric("edits_total") - editsBefore) / (transactionsOnceQuiet() - transactionsBefore);
        double rate = answers.usefulNanos.getTotalCount() / answers.seconds();
        String label = String.format(Locale.ROOT, "Cart calls of %,d shoppers, 20%% of them edits", shoppers.size());
        report.accept(Figure.of("cartPerSecond", label, rate, "a second"));
        report.accept(
                Figure.of("cartRatio", "  against nginx", rate / nginx, "x").atLeast(0.03));
        report.accept(Figure.of("cartP99Ms", "  p99", answers.p99Millis(), "ms").atMost(50));
        report.accept(Figure.of(
                "cartRefused", "  429 and 503, not counted", (double) answers.refusedNanos.getTotalCount(), "answers"));
        report.accept(Figure.of("cartEditsPerTransaction", "  edits per MySQL transaction", merged, "edits")
                .atLeast(10));
    }

    private void pricing(int promotions) throws IOException, InterruptedException {
        int lines = Math.min(MOST_LINES, assortment.products() / 3);
        Shopper hoarder = shoppers.get(0);
        pastTheGateway.fill(List.of(hoarder), lines);
        int edits = shoppers.size() / 20;
        pastTheGateway.changeQuantities(hoarder, edits);
        double millis = Median.ofThree(() -> meanPricingMillis(hoarder, edits), Double::doubleValue);
        String label = String.format(Locale.ROOT, "Pricing %d lines against %,d promotions", lines, promotions);
        report.accept(Figure.of("pricingMs", label, millis, "ms").atMost(5));
    }

    /** The service times only what it has not cached, and the cart that answers an edit is new. */
    private double meanPricingMillis(Shopper hoarder, int edits) throws IOException, InterruptedException {
        double count = metric("pricing_seconds_count");
        double seconds = metric("pricing_seconds_sum");
        pastTheGateway.changeQuantities(hoarder, edits);
        return 1_000 * (metric("pricing_seconds_sum") - seconds) / (metric("pricing_seconds_count") - count);
    }

    /** Storing lags behind the edits, and its last transactions count too. */
    private double transactionsOnceQuiet() throws InterruptedException {
        for (int round = 0; round < LONGEST_WAIT_ROUNDS; round++) {
            double before = metric("stored_carts_count");
            Thread.sleep(QUIET_MILLIS);
            if (metric("stored_carts_count") <= before) {
                return before;
            }
        }
        throw new Failure("carts were still being stored %d s after the last edit".formatted(LONGEST_WAIT_ROUNDS));
    }

    private double metric(String name) {
        return Prometheus.sum(instances, "doorbuster_cart_" + name)
                .orElseThrow(() -> new Failure("the cart service has no metric doorbuster_cart_" + name));
    }
}
