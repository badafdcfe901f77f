package dev.doorbuster.cli.rehearsal.traffic;

import dev.doorbuster.cli.http.Client;
import java.util.List;
import java.util.stream.Stream;

/** Decides which connections a call may use. The watchers are the buyers of rank 1 to their number. */
final class Pools {

    private static final int FOR_PROVIDER = 512;
    /** Enough for as many threads as there are shared connections, the rehearsal's own thread, and its audits. */
    private static final int FOR_SINGLE_TRIES = Traffic.CONNECTIONS + 2;

    private static final int FEWEST_SPARES = 16;
    private static final int WATCHERS_PER_SPARE = 5;

    private final Pool shared;
    private final Pool singleTries;
    private final Pool provider;
    /** A browser opens a second connection while its first is busy. Watchers borrow theirs from here. */
    private final Pool spares;

    private final List<Pool> watchers;
    private final boolean drill;
    private final int attemptConnections;
    private volatile Pool attempts;

    /** Only a drill has connections {@code forAttempts}. */
    Pools(Client client, int watcherCount, int forAttempts) {
        drill = forAttempts > 0;
        shared = new Pool(client, Traffic.CONNECTIONS);
        singleTries = new Pool(client, FOR_SINGLE_TRIES);
        provider = drill ? shared : new Pool(client, FOR_PROVIDER);
        attempts = drill ? new Pool(client, forAttempts) : shared;
        attemptConnections = drill ? forAttempts : Traffic.CONNECTIONS + watcherCount;
        spares = new Pool(client, FEWEST_SPARES + watcherCount / WATCHERS_PER_SPARE);
        watchers =
                Stream.generate(() -> new Pool(client, 1)).limit(watcherCount).toList();
    }

    static long watchersWithin(long connections) {
        long left = connections - Traffic.CONNECTIONS - FOR_SINGLE_TRIES - FOR_PROVIDER - FEWEST_SPARES;
        return Math.max(0, left) / (WATCHERS_PER_SPARE + 1) * WATCHERS_PER_SPARE;
    }

    Pool of(int rank, Step step) {
        if (step == Step.CALLBACK) {
            return provider;
        }
        if (usesOwnConnection(rank, step)) {
            Pool own = watchers.get(rank - 1);
            return step == Step.PAGE || own.hasFreeConnection() ? own : spares;
        }
        return step == Step.ENTRY || step == Step.PURCHASE ? attempts : shared;
    }

    /** In a drill a watcher uses it only for the page. Thousands of purchases at once would sell out before the fault. */
    boolean usesOwnConnection(int rank, Step step) {
        return rank >= 1 && rank <= watchers.size() && step != Step.CALLBACK && (step == Step.PAGE || !drill);
    }

    Pool singleTries() {
        return singleTries;
    }

    int attemptConnections() {
        return attemptConnections;
    }

    void shareAttempts() {
        Pool reserved = attempts;
        attempts = shared;
        if (!reserved.equals(shared)) {
            reserved.removeWaiting().forEach(shared::lend);
        }
    }

    void dropWaiting() {
        Stream.concat(Stream.of(shared, attempts, provider, spares), watchers.stream())
                .forEach(Pool::removeWaiting);
    }
}
