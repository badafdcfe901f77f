package dev.doorbuster.cli.rehearsal.plot;

import java.util.stream.DoubleStream;

/** A vertical axis up to a round number: from 0, or from 1 in powers of ten. */
public record Scale(double top, boolean logarithmic) {

    public static Scale linear(double highest) {
        return new Scale(roundUp(highest), false);
    }

    public static Scale powersOfTen(double highest) {
        return new Scale(Math.pow(10, Math.ceil(Math.log10(Math.max(10, highest)))), true);
    }

    /** The next of 1, 2, 5, 10, 20, 50 and so on. */
    static double roundUp(double value) {
        double power = Math.pow(10, Math.floor(Math.log10(Math.max(1, value))));
        return DoubleStream.of(power, 2 * power, 5 * power)
                .filter(round -> round >= value)
                .findFirst()
                .orElse(10 * power);
    }

    double share(double value) {
        return logarithmic ? Math.log10(Math.max(1, value)) / Math.log10(top) : value / top;
    }

    double[] ticks() {
        return logarithmic
                ? DoubleStream.iterate(1, tick -> tick <= top, tick -> 10 * tick)
                        .toArray()
                : new double[] {0, top};
    }
}
