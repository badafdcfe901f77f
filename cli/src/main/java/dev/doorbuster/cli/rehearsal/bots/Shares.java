package dev.doorbuster.cli.rehearsal.bots;

import java.util.Arrays;

/** The bots' part of the accounts and of the units. In a fair draw, {@code botUnits} is hypergeometric. */
record Shares(int accounts, int bots, int units, int botUnits) {
    /** A fair draw falls outside {@link #fairRange} at most once in this many. */
    static final int ONE_IN = 1_000_000;

    record Range(int least, int most) {}

    double ofAccounts() {
        return (double) bots / accounts;
    }

    double ofUnits() {
        return units == 0 ? 0 : (double) botUnits / units;
    }

    /** Of {@link #ofUnits} in a fair draw. */
    double standardError() {
        return units == 0
                ? 0
                : Math.sqrt(ofAccounts() * (1 - ofAccounts()) / units * (accounts - units) / (accounts - 1));
    }

    boolean agree() {
        Range fair = fairRange();
        return fair.least() <= botUnits && botUnits <= fair.most();
    }

    /** This uses the exact distribution, because the normal approximation is far off in the tails of a small sale. */
    Range fairRange() {
        int fewest = Math.max(0, units - (accounts - bots));
        double[] logs = new double[Math.min(units, bots) - fewest + 1];
        for (int i = 1; i < logs.length; i++) {
            double k = fewest + i;
            logs[i] = logs[i - 1] + Math.log((bots - k + 1) * (units - k + 1) / (k * (accounts - bots - units + k)));
        }
        double peak = Arrays.stream(logs).max().orElseThrow();
        double[] weights = Arrays.stream(logs).map(log -> Math.exp(log - peak)).toArray();
        double tail = Arrays.stream(weights).sum() / ONE_IN / 2;
        int low = 0;
        for (double below = weights[low]; below <= tail; below += weights[low]) {
            low++;
        }
        int high = weights.length - 1;
        for (double above = weights[high]; above <= tail; above += weights[high]) {
            high--;
        }
        return new Range(fewest + low, fewest + high);
    }
}
