package dev.doorbuster.cli.rehearsal.traffic;

import dev.doorbuster.cli.host.Failure;
import java.net.URI;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/**
 * Sends calls over a fixed number of connections and retries them as a well-behaved client does.
 *
 * <p>A free connection goes to the waiting call of the lowest rank. A buyer's rank is its place in the crowd, so a
 * winner's payment does not queue behind thousands of first requests and miss its window for the client's sake.
 * This also paces the rush: on a slow machine orders are won no faster than they can be paid.
 * The queue holds at most a few calls for each buyer.
 */
public final class Traffic implements AutoCloseable {

    public static final int CONNECTIONS = 64;
    public static final String GAVE_UP = "gave up";

    static final int MAX_TRIES = 8;
    private static final Duration FIRST_BACKOFF = Duration.ofMillis(50);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    private final Connections connections;
    private final Meter meter = new Meter();
    private final ThreadPoolExecutor senders = new ThreadPoolExecutor(
            CONNECTIONS,
            CONNECTIONS,
            0,
            TimeUnit.SECONDS,
            new PriorityBlockingQueue<>(CONNECTIONS, Comparator.comparingInt(task -> ((Ranked) task).rank())),
            Traffic::daemon,
            new ThreadPoolExecutor.DiscardPolicy());

    public Traffic(URI gateway) {
        // One more, so that sendOnce never waits for a sender's connection.
        connections = new Connections(gateway, CONNECTIONS + 1);
        senders.prestartAllCoreThreads();
    }

    public Meter meter() {
        return meter;
    }

    /** Completes with the first answer that is not worth retrying, or with the last try's. */
    public CompletableFuture<Reply> send(int rank, Call call) {
        return attempt(rank, call, 1, false);
    }

    /** The body of the answer to a call that must succeed. */
    public JsonNode require(Call call) {
        return successful(call, send(0, call).join());
    }

    /** Sends them all at once; each must succeed. */
    public void requireAll(List<Call> calls) {
        List<CompletableFuture<Reply>> replies =
                calls.stream().map(call -> send(0, call)).toList();
        for (int i = 0; i < calls.size(); i++) {
            successful(calls.get(i), replies.get(i).join());
        }
    }

    private static JsonNode successful(Call call, Reply reply) {
        if (!reply.ok()) {
            String hint = reply.status() == 401 ? "; is DOORBUSTER_JWT_SECRET the one that this gateway uses?" : "";
            throw new Failure(call.method() + " " + call.path() + " failed: " + reply.describe() + hint);
        }
        return reply.body();
    }

    /** One try, on the calling thread. */
    public Reply sendOnce(Call call) {
        long start = System.nanoTime();
        Reply reply = connections.exchange(call);
        meter.record(call.step(), reply.outcome(), System.nanoTime() - start);
        return reply;
    }

    /** Completes after the pause, holding no connection meanwhile. */
    public CompletableFuture<Void> pause(int rank, Duration length) {
        return CompletableFuture.runAsync(
                () -> {}, CompletableFuture.delayedExecutor(length.toMillis(), TimeUnit.MILLISECONDS, ranked(rank)));
    }

    private CompletableFuture<Reply> attempt(int rank, Call call, int tries, boolean inDoubt) {
        return CompletableFuture.supplyAsync(() -> sendOnce(call), ranked(rank)).thenCompose(answer -> {
            Reply reply = inDoubt ? answer.doubted() : answer;
            if (!worthRetrying(reply)) {
                return CompletableFuture.completedFuture(reply);
            }
            if (tries == MAX_TRIES) {
                meter.count(call.step(), reply.busy() ? GAVE_UP : GAVE_UP + " after " + reply.outcome());
                return CompletableFuture.completedFuture(reply);
            }
            return pause(rank, backoff(reply, tries))
                    .thenCompose(due -> attempt(rank, call, tries + 1, reply.inDoubt()));
        });
    }

    /** NOT_STARTED is among them because the instances' clocks may lag the one that the crowd was released by. */
    private static boolean worthRetrying(Reply reply) {
        return reply.status() == 0 || reply.busy() || reply.code().equals("NOT_STARTED");
    }

    /** Up to half as long again as asked, so that those refused together do not come back together. */
    private static Duration backoff(Reply reply, int tries) {
        Duration asked = reply.retryAfter();
        long millis = asked == null
                ? FIRST_BACKOFF.toMillis() << (tries - 1)
                : Math.min(asked.toMillis(), LONGEST_WAIT.toMillis());
        return Duration.ofMillis(millis + ThreadLocalRandom.current().nextLong(millis / 2 + 1));
    }

    private Executor ranked(int rank) {
        return task -> senders.execute(new Ranked(rank, task));
    }

    private static Thread daemon(Runnable work) {
        var thread = new Thread(work, "rehearsal-connection");
        thread.setDaemon(true);
        return thread;
    }

    @Override
    public void close() {
        senders.shutdownNow();
        connections.close();
    }

    private record Ranked(int rank, Runnable task) implements Runnable {
        @Override
        public void run() {
            task.run();
        }
    }
}
