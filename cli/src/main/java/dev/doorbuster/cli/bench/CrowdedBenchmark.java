package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.rehearsal.BackOffice;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Whether many other sales slow a sale down. The machine's speed varies, so a shop without them is measured before and after. */
record CrowdedBenchmark(Sales sales, int buyers, Figures figures) {
    private static final int OPEN = 30;
    private static final int BUYERS_PER_SCHEDULED = 50;
    private static final double TOLERANCE = 1.15;

    private record Seconds(double rush, double orders) {}

    void run() throws IOException, InterruptedException {
        int scheduled = buyers / BUYERS_PER_SCHEDULED;
        // This warms up the services, in case no other part has run before.
        sales.sell(buyers, buyers);
        Seconds before = measure();
        BackOffice shop = sales.stocked(scheduled + OPEN);
        List<String> others = fillCalendar(shop, scheduled);
        Seconds crowded = measure();
        sales.admin().sendAll(others.stream().map(BackOffice::end));
        Waiting.until("the other sales had settled", () -> shop.stock().allocated() == 0);
        Seconds after = measure();

        String among = String.format(Locale.ROOT, "among %,d scheduled and %d open sales", scheduled, OPEN);
        figures.add("crowdedRushSeconds", "Rush " + among, crowded.rush(), "s");
        compare("crowdedRushRatio", crowded.rush(), before.rush(), after.rush());
        figures.add("crowdedOrdersPerSecond", "Orders stored " + among, winners() / crowded.orders(), "a second");
        compare("crowdedOrdersRatio", crowded.orders(), before.orders(), after.orders());
    }

    private int winners() {
        return buyers / 2;
    }

    private Seconds measure() throws IOException, InterruptedException {
        return new Seconds(
                Median.ofThree(() -> sales.sell(buyers, buyers / SaleBenchmark.BUYERS_PER_UNIT), Sales.Outcome::seconds)
                        .seconds(),
                Median.ofThree(() -> sales.sell(winners(), winners()), Sales.Outcome::seconds)
                        .seconds());
    }

    private void compare(String name, double crowded, double before, double after) {
        figures.atMost(name, "  its time against that without them", 2 * crowded / (before + after), "x", TOLERANCE);
        figures.add(name + "Drift", "  without them, after against before", after / before, "x");
    }

    /** Plain sales, waiting lists and draws in turn, since each kind has work in the background. */
    private List<String> fillCalendar(BackOffice shop, int scheduled) {
        BackOffice oneUnit = sales.product(shop.sku(), 1);
        Instant now = Instant.now();
        List<String> ids = new ArrayList<>();
        for (int i = 0; i < scheduled + OPEN; i++) {
            Instant start = i < scheduled ? now.plus(Duration.ofHours(1 + i)) : now;
            Instant end = start.plus(Duration.ofHours(1));
            List<Map<String, ?>> kinds =
                    List.of(Map.of(), Map.of("waitingList", true), Map.of("mode", "DRAW", "drawAt", end.toString()));
            ids.add(oneUnit.createSale(start, end, Duration.ofMinutes(10), kinds.get(i % kinds.size())));
        }
        return ids;
    }
}
