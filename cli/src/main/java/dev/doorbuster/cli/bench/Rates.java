package dev.doorbuster.cli.bench;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Reports the median of several runs of a load: its answers a second, their share of nginx's, and their p99. */
record Rates(double nginx, Consumer<Figure> report) {

    void report(String name, String label, List<Answers> runs, double leastRatio) {
        report(name, label, runs, ratio -> ratio.atLeast(leastRatio));
    }

    void reportWithoutTarget(String name, String label, List<Answers> runs) {
        report(name, label, runs, UnaryOperator.identity());
    }

    private void report(String name, String label, List<Answers> runs, UnaryOperator<Figure> withTarget) {
        Answers answers = Median.of(runs, Answers::seconds);
        double rate = answers.usefulNanos.getTotalCount() / answers.seconds();
        report.accept(Figure.of(name + "PerSecond", label, rate, "a second"));
        report.accept(withTarget.apply(Figure.of(name + "Ratio", "  against nginx", rate / nginx, "x")));
        report.accept(Figure.of(name + "P99Ms", "  p99", answers.p99Millis(), "ms"));
        long refused = answers.refusedNanos.getTotalCount();
        if (refused > 0) {
            report.accept(
                    Figure.of(name + "Refused", "  429 and 503, repeated after 1 s", (double) refused, "answers"));
        }
    }
}
