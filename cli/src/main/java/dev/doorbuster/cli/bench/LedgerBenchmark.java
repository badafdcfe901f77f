package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.stack.Sabotage;
import java.io.IOException;

/** How fast orders are stored while Redis is dead, against the same load just before. */
record LedgerBenchmark(Sales sales, Sabotage sabotage, int buyers, Figures figures) {

    void run() throws IOException, InterruptedException {
        sales.buyers().growTo(buyers);
        double normal = ordersPerSecond();
        figures.add("withRedisPerSecond", "Orders stored with Redis", normal, "a second");
        sabotage.kill("redis");
        try {
            double alone = ordersPerSecond();
            figures.add("ledgerPerSecond", "Orders stored from MySQL alone", alone, "a second");
            figures.atLeast("ledgerRatio", "  against those with Redis", alone / normal, "x", 0.25);
        } finally {
            // Ctrl-C arrives as an interrupt, which would cut the repair short.
            Thread.interrupted();
            sabotage.repair();
        }
    }

    private double ordersPerSecond() throws IOException, InterruptedException {
        // Selling from MySQL begins only after the grace. One buyer retries until then, before the clock starts.
        Sales.Rush afterGrace = load -> {
            load.closedLoop(1);
            return load.closedLoop(buyers);
        };
        return 1
                / Median.ofThree(() -> sales.run(buyers, afterGrace), Sales.Outcome::seconds)
                        .secondsPerOrder();
    }
}
