package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.stack.Child;
import dev.doorbuster.cli.stack.Prometheus;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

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
    private final Figures figures;
    private final Assortment assortment;
    private final List<Shopper> shoppers;
    private final Buyers identities;
    private final Shopping shopping;
    /** For what does not measure the gateway: it is quicker, and has no rate limits. */
    private final Shopping pastTheGateway;

    CartBenchmark(Sales sales, List<Child> instances, int buyers, Figures figures) {
        this.sales = sales;
        this.instances = instances;
        this.figures = figures;
        int count = buyers / BUYERS_PER_SHOPPER;
        assortment = new Assortment(Math.min(MOST_PRODUCTS, count));
        shoppers = IntStream.range(0, count)
                .mapToObj(number -> new Shopper(number, assortment))
                .toList();
        // A stack that is kept still has the carts of the run before.
        identities =
                sales.buyers().others("shopper-" + UUID.randomUUID().toString().substring(0, 8));
        shopping = new Shopping(sales.port(), identities);
        pastTheGateway = new Shopping(instances.get(0).port(), identities);
    }

    void run() throws IOException, InterruptedException {
        identities.growTo(shoppers.size());
        assortment.stock(sales.admin());
        try (Promotions promotions = new Promotions(sales.admin())) {
            // This warms up the cart service. It comes before the promotions, which would only slow it down.
            pastTheGateway.fill(shoppers, LINES);
            promotions.addUpTo(PROMOTIONS, assortment::promotion);
            mix();
            int many = Math.min(MOST_PROMOTIONS, shoppers.size());
            promotions.addUpTo(many, assortment::promotion);
            pricing(many);
            checkSomeCarts();
        }
        System.out.println("The sampled carts held what was sent.");
    }

    /** Fails unless each cart holds what its shopper sent, and some cart has a discount. */
    private void checkSomeCarts() {
        List<Shopper> sample = shoppers.stream()
                .filter(shopper -> !shopper.inDoubt())
                .limit(SAMPLES)
                .toList();
        long discounts = 0;
        for (Shopper shopper : sample) {
            JsonNode cart =
                    sales.admin().traffic().require(Shopper.READ_CART.bearer(identities.tokenOf(shopper.number)));
            shopper.check(cart);
            discounts += cart.required("discount").asLong();
        }
        if (discounts == 0) {
            throw new Failure("no promotion applied to any of %d carts".formatted(sample.size()));
        }
    }

    private void mix() throws IOException, InterruptedException {
        int requests = CALLS_PER_SHOPPER * shoppers.size();
        // The JIT compilers need about this many calls.
        shopping.mix(shoppers, LINES, 6 * requests);
        double transactionsBefore = transactionsOnceQuiet();
        double editsBefore = metric("edits_total");
        Answers answers = Median.ofThree(() -> shopping.mix(shoppers, LINES, requests), Answers::seconds);
        double merged = (metric("edits_total") - editsBefore) / (transactionsOnceQuiet() - transactionsBefore);

        String label = String.format(Locale.ROOT, "Cart calls of %,d shoppers, 20%% of them edits", shoppers.size());
        figures.rate("cart", label, answers.usefulPerSecond(), 0.03);
        figures.atMost("cartP99Ms", "  p99", answers.p99Millis(), "ms", 50);
        figures.add("cartRefused", "  429 and 503, not counted", answers.refused(), "answers");
        figures.atLeast("cartEditsPerTransaction", "  edits per MySQL transaction", merged, "edits", 10);
    }

    private void pricing(int promotions) throws IOException, InterruptedException {
        int lines = Math.min(MOST_LINES, assortment.products() / 3);
        Shopper hoarder = shoppers.get(0);
        pastTheGateway.fill(List.of(hoarder), lines);
        int edits = shoppers.size() / 20;
        pastTheGateway.changeQuantities(hoarder, edits);
        double millis = Median.ofThree(() -> meanPricingMillis(hoarder, edits), Double::doubleValue);
        String label = String.format(Locale.ROOT, "Pricing %d lines against %,d promotions", lines, promotions);
        figures.atMost("pricingMs", label, millis, "ms", 5);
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
