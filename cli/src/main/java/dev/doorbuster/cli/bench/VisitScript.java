package dev.doorbuster.cli.bench;

import java.io.IOException;

/** What is asked during a visit: one or more requests in turn, on one connection. */
interface VisitScript {
    /** Sends the first request of the connection's visit. A visit that was refused may begin again. */
    void begin(Connection connection, long dueNanos) throws IOException;

    /** Takes an answer, and returns whether it has sent the visit's next request. */
    boolean proceed(Connection connection, int status, long nowNanos) throws IOException;

    /** Whether the run ends early, without this visit and the later ones. The visits under way are completed. */
    default boolean endsBefore(int visit) {
        return false;
    }
}
