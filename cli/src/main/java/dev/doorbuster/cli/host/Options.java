package dev.doorbuster.cli.host;

/** Checks of the values of command-line options. */
public final class Options {
    private Options() {}

    /** Returns the value. */
    public static int within(String option, int value, int least, int most) {
        if (value < least || value > most) {
            throw new Failure(option + " must be from " + least + " to " + most + ", not " + value);
        }
        return value;
    }
}
