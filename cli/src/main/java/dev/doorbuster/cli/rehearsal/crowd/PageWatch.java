package dev.doorbuster.cli.rehearsal.crowd;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Reply;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** One browser with the sale's page open. It polls at the pace of the storefront's sale-page.js. */
final class PageWatch {

    private static final Duration BEFORE_OPENING = Duration.ofSeconds(5);
    private static final Duration WHILE_OPEN = Duration.ofSeconds(2);

    private final Traffic traffic;
    private final int rank;
    private final long openingNanos;
    private final Runnable onRateLimit;
    private volatile Call poll;
    private CompletableFuture<?> underWay = completedFuture(null);
    private boolean left;

    PageWatch(Traffic traffic, Identity watcher, String path, long openingNanos, Runnable onRateLimit) {
        this.traffic = traffic;
        this.rank = watcher.rank();
        this.openingNanos = openingNanos;
        this.onRateLimit = onRateLimit;
        this.poll = watcher.withoutToken(Call.get(Step.PAGE, path));
    }

    void arriveAfter(Duration delay) {
        loadAfter(delay, true);
    }

    /** Done when the poll under way, if there is one, has ended. */
    synchronized CompletableFuture<?> leave() {
        left = true;
        return underWay;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It goes on until the watcher leaves, and the meter has the results.
    private void loadAfter(Duration delay, boolean first) {
        traffic.pause(rank, delay).thenRun(() -> {
            var loaded = new CompletableFuture<Reply>();
            if (begin(loaded)) {
                traffic.send(rank, poll)
                        .whenComplete((reply, failure) -> loaded.complete(reply))
                        .thenAccept(reply -> read(reply, first));
            }
        });
    }

    private synchronized boolean begin(CompletableFuture<?> load) {
        if (!left) {
            underWay = load;
        }
        return !left;
    }

    private void read(Reply reply, boolean first) {
        String etag = reply.etag();
        if (reply.status() == 200 && etag != null) {
            poll = poll.header("If-None-Match", etag);
        }
        if (reply.status() == 429) {
            onRateLimit.run();
        }
        // The page sets its first timer before it knows that the sale has not started.
        Duration interval = first || System.nanoTime() - openingNanos >= 0 ? WHILE_OPEN : BEFORE_OPENING;
        Duration asked = reply.retryAfter();
        loadAfter(Traffic.jittered(asked != null && asked.compareTo(interval) > 0 ? asked : interval), false);
    }
}
