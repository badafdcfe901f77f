package dev.doorbuster.common.batch;

/**
 * The kinds of traffic that must not slow each other down. Each has its own connections and circuit breakers in the
 * gateway, and its own share of a service's MySQL connections.
 */
public enum Traffic {
    WATCHING,
    BUYING,
    PAYING
}
