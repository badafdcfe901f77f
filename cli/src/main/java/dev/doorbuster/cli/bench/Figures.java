package dev.doorbuster.cli.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The benchmark's results. Each is printed under its label as soon as it is known, and kept under its name for the JSON. */
final class Figures {
    private final Map<String, Double> byName = new LinkedHashMap<>();
    private double nginxPerSecond;

    Map<String, Double> byName() {
        return byName;
    }

    /** The rates that come later are compared with this one. */
    void nginx(double perSecond) {
        nginxPerSecond = perSecond;
        add("nginxPerSecond", "nginx, one worker, a fixed answer", perSecond, "a second");
    }

    void add(String name, String label, double value, String unit) {
        print(name, label, value, unit, "");
    }

    void atLeast(String name, String label, double value, String unit, double least) {
        print(name, label, value, unit, target(">=", least, value >= least));
    }

    void atMost(String name, String label, double value, String unit, double most) {
        print(name, label, value, unit, target("<=", most, value <= most));
    }

    /** A rate, and its share of nginx's rate. The share has a target unless {@code leastShare} is 0. */
    void rate(String name, String label, double perSecond, double leastShare) {
        add(name + "PerSecond", label, perSecond, "a second");
        double share = perSecond / nginxPerSecond;
        print(
                name + "Ratio",
                "  against nginx",
                share,
                "x",
                leastShare == 0 ? "" : target(">=", leastShare, share >= leastShare));
    }

    /** The {@link #rate} of the median run, its p99, and its refusals if there were any. */
    void medianRun(String name, String label, List<Answers> runs, double leastShare) {
        Answers answers = Median.of(runs, Answers::seconds);
        rate(name, label, answers.usefulPerSecond(), leastShare);
        add(name + "P99Ms", "  p99", answers.p99Millis(), "ms");
        if (answers.refused() > 0) {
            add(name + "Refused", "  429 and 503, repeated after 1 s", answers.refused(), "answers");
        }
    }

    private void print(String name, String label, double value, String unit, String target) {
        byName.put(name, value);
        System.out.println(String.format(Locale.ROOT, "%-58s %10s %-9s %s", label, number(value), unit, target)
                .stripTrailing());
    }

    private static String target(String comparison, double bound, boolean met) {
        return String.format(Locale.ROOT, "target %s %-7s %s", comparison, number(bound), met ? "met" : "MISSED");
    }

    private static String number(double value) {
        return String.format(
                Locale.ROOT, value >= 100 ? "%,.0f" : value >= 10 ? "%.1f" : value >= 0.1 ? "%.2f" : "%.3g", value);
    }
}
