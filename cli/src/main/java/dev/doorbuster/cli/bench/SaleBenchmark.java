package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.host.Mutex;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntToLongFunction;

/** Measures rushes, sold-out answers, stored orders and overload. */
record SaleBenchmark(Sales sales, int buyers, Figures figures) {
    static final int BUYERS_PER_UNIT = 50;
    private static final int CALM_SECONDS = 6;

    /** The stack has just started, so the first rush comes before all else. */
    void run(Set<Part> parts, int overloadSeconds) throws IOException, InterruptedException {
        Sales.Outcome first = parts.contains(Part.RUSH) ? rush(buyers) : null;
        if (parts.contains(Part.SOLD_OUT)) {
            soldOut();
        }
        Sales.Outcome orders = Collections.disjoint(parts, Set.of(Part.ORDERS, Part.TENFOLD)) ? null : orders();
        if (first != null) {
            rushes(first);
        }
        if (parts.contains(Part.OVERLOAD)) {
            overload(overloadSeconds);
        }
        if (orders != null && parts.contains(Part.TENFOLD)) {
            tenfold(orders);
        }
    }

    private Sales.Outcome rush(int buyerCount) throws IOException, InterruptedException {
        return sales.sell(buyerCount, buyerCount / BUYERS_PER_UNIT);
    }

    private void soldOut() throws IOException, InterruptedException {
        Answers answers = Median.ofThree(() -> sales.refuse(4 * buyers), Answers::seconds);
        figures.rate("soldOut", "Sold-out answers", answers.soldOut / answers.seconds(), 0.45);
        figures.atMost("soldOutP99Ms", "  p99", answers.p99Millis(), "ms", 20);
    }

    private Sales.Outcome orders() throws IOException, InterruptedException {
        Sales.Outcome whole = stored("orders", "an entry and a purchase", 0.045, () -> sales.sell(buyers, buyers));
        stored("purchases", "a purchase alone", 0.06, () -> sales.sellToEntered(buyers));
        return whole;
    }

    private Sales.Outcome stored(String name, String from, double leastRatio, Mutex.Work<Sales.Outcome> sale)
            throws IOException, InterruptedException {
        Sales.Outcome orders = Median.ofThree(sale, Sales.Outcome::seconds);
        figures.rate(name, "Orders stored, each from " + from, 1 / orders.secondsPerOrder(), leastRatio);
        figures.atMost(name + "P99Ms", "  p99 of the answers", orders.answers().p99Millis(), "ms", 50);
        return orders;
    }

    private void rushes(Sales.Outcome first) throws IOException, InterruptedException {
        double warm = Median.ofThree(() -> rush(buyers), Sales.Outcome::seconds).seconds();
        double refusals =
                Median.ofThree(() -> sales.refuse(buyers), Answers::seconds).seconds();
        String label = String.format(
                Locale.ROOT, "Rush of %,d buyers on %,d units, all stored", buyers, buyers / BUYERS_PER_UNIT);
        figures.add("rushSeconds", label, warm, "s");
        figures.atMost("rushRatio", "  against as many sold-out answers", warm / refusals, "x", 1.5);
        figures.add("firstRushSeconds", "The first rush after the start", first.seconds(), "s");
        figures.atMost("firstRushRatio", "  against a warm one", first.seconds() / warm, "x", 2);
    }

    /** Twice the sustainable rate of buyers, with stock for all; then half of it, to see the recovery. */
    private void overload(int seconds) throws IOException, InterruptedException {
        double sustainable =
                1 / sales.run(2 * buyers, load -> load.flatOut(2 * buyers)).secondsPerOrder();
        figures.add("peakPerSecond", "Orders stored at the peak, over 512 connections", sustainable, "a second");
        int storm = (int) (2 * sustainable * seconds);
        int count = storm + (int) (sustainable / 2 * CALM_SECONDS);
        sales.buyers().growTo(count);
        IntToLongFunction arrival = buyer -> (long)
                (1e9 * (buyer < storm ? buyer / (2 * sustainable) : seconds + (buyer - storm) / (sustainable / 2)));
        Answers answers =
                sales.run(count, load -> load.openLoop(count, arrival)).answers();
        double rate =
                Arrays.stream(answers.acceptedBySecond, 0, seconds).average().orElse(0);
        double recovery = Math.max(0, (answers.lastTroubleNanos - answers.startNanos) / 1e9 - seconds);
        String label = "Purchases accepted at twice that rate for " + seconds + " s";
        figures.add("overloadPerSecond", label, rate, "a second");
        figures.atLeast("overloadRatio", "  against the peak", rate / sustainable, "x", 0.8);
        figures.add("overloadRefused", "  429 and 503", answers.refused(), "answers");
        figures.add("overloadRefusedP99Ms", "  their p99", answers.refusedNanos.getValueAtPercentile(99) / 1e6, "ms");
        figures.add("overloadP99Ms", "  p99 of the other answers", answers.p99Millis(), "ms");
        figures.atMost("recoverySeconds", "  until no answer is refused or over 250 ms", recovery, "s", 2);
    }

    private void tenfold(Sales.Outcome orders) throws IOException, InterruptedException {
        double rush = Median.ofThree(() -> rush(buyers), Sales.Outcome::seconds).secondsPerOrder();
        double rushRatio = rush(10 * buyers).secondsPerOrder() / rush;
        figures.atMost("tenfoldRushRatio", "Time per order in a rush ten times as large", rushRatio, "x", 1.3);
        double ordersRatio = sales.sell(10 * buyers, 10 * buyers).secondsPerOrder() / orders.secondsPerOrder();
        figures.atMost("tenfoldOrdersRatio", "Time per order with ten times as many winners", ordersRatio, "x", 1.3);
    }
}
