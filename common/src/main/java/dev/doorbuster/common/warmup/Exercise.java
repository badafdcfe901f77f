package dev.doorbuster.common.warmup;

/** One short run through a service's hot path. It leaves no trace in stock, orders or business metrics. */
public interface Exercise {
    /** How many rounds bring the path close to its full speed. */
    int rounds();

    void round() throws Exception;

    /** At the start only: waits, for a limited time, for whatever else must be running. */
    default void prepare() throws Exception {}
}
