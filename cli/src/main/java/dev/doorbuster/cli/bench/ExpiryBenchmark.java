package dev.doorbuster.cli.bench;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * How long unpaid orders keep their units when they all fall due together. A payment window starts when the order is
 * stored. So the purchases queue up while the writer is paused, and it then stores them as fast as it can.
 */
record ExpiryBenchmark(Sales sales, int buyers, Figures figures) {
    private static final int BUYERS_PER_ORDER = 5;
    /** The payment window grows with the orders, so that the last is stored before the first is due. */
    private static final int ORDERS_PER_WINDOW_SECOND = 5_000;

    private record Expiry(double lateSeconds, double spreadSeconds) {}

    void run() throws IOException, InterruptedException {
        int count = buyers / BUYERS_PER_ORDER;
        Expiry median = Median.of(Median.threeWarmRuns(() -> expire(count)), Expiry::lateSeconds);
        String label = String.format(Locale.ROOT, "From deadline to expiry, slowest of %,d orders", count);
        figures.atMost("expirySeconds", label, median.lateSeconds(), "s", 2);
        figures.add("expirySpreadSeconds", "  from their first deadline to their last", median.spreadSeconds(), "s");
    }

    private Expiry expire(int count) throws IOException, InterruptedException {
        Duration window = Duration.ofSeconds(1 + count / ORDERS_PER_WINDOW_SECOND);
        OpenSale sale = OpenSale.of(sales, sales.stocked(count), window, Map.of());
        sales.admin().put("/writer", Map.of("paused", true));
        try {
            sale.claim(count);
        } finally {
            sales.admin().put("/writer", Map.of("paused", false));
        }
        Waiting.until(
                "the queued orders were stored",
                () -> sale.shop().audit(sale.id()).queued() == 0);
        Waiting.until("the orders had expired", () -> sale.shop().stock().held() == 0);
        long releasedMillis = Instant.now().toEpochMilli();
        sale.check(0, 0);
        List<JsonNode> orders = sale.requireOrders("EXPIRED", count);
        sale.end();

        LongSummaryStatistics deadlines =
                orders.stream().mapToLong(order -> millis(order, "payBy")).summaryStatistics();
        // An order's updatedAt is taken before its commit.
        // The moment when no unit was held any more includes the commit.
        long lateMillis = orders.stream()
                .mapToLong(order -> millis(order, "updatedAt") - millis(order, "payBy"))
                .reduce(releasedMillis - deadlines.getMax(), Math::max);
        return new Expiry(lateMillis / 1e3, (deadlines.getMax() - deadlines.getMin()) / 1e3);
    }

    private static long millis(JsonNode order, String field) {
        return Instant.parse(order.required(field).asString()).toEpochMilli();
    }
}
