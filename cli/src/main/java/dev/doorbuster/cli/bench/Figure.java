package dev.doorbuster.cli.bench;

import java.util.Locale;

/** One line of the benchmark's report. It has a target if {@code comparison} is {@code >=} or {@code <=}. */
record Figure(String name, String label, double value, String unit, String comparison, double target) {

    static Figure of(String name, String label, double value, String unit) {
        return new Figure(name, label, value, unit, "", 0);
    }

    Figure atLeast(double least) {
        return new Figure(name, label, value, unit, ">=", least);
    }

    Figure atMost(double most) {
        return new Figure(name, label, value, unit, "<=", most);
    }

    String line() {
        String measured = String.format(Locale.ROOT, "%-58s %10s %-9s", label, number(value), unit);
        if (comparison.isEmpty()) {
            return measured.stripTrailing();
        }
        boolean met = comparison.equals(">=") ? value >= target : value <= target;
        return String.format(
                Locale.ROOT, "%s target %s %-7s %s", measured, comparison, number(target), met ? "met" : "MISSED");
    }

    private static String number(double value) {
        return String.format(
                Locale.ROOT, value >= 100 ? "%,.0f" : value >= 10 ? "%.1f" : value >= 0.1 ? "%.2f" : "%.3g", value);
    }
}
