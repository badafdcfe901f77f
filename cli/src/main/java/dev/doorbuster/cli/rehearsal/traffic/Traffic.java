package dev.doorbuster.cli.rehearsal.traffic;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.http.Client;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/**
 * Sends calls over a limited number of connections and retries them as a well-behaved client does.
 *
 * <p>A buyer's rank is its place in the crowd. The first buyers may be watchers, who have a connection each. The others
 * share connections, and a free one goes to the waiting call of the lowest rank. So a winner's payment does not queue
 * behind thousands of first requests and miss its window for the client's sake.
 *
 * <p>One thread completes all replies, and another all pauses. Code that is chained to either must not wait for a reply.
 */
public final class Traffic implements AutoCloseable {

    public static final int CONNECTIONS = 64;
    public static final String GAVE_UP = "gave up";

    static final int MAX_TRIES = 8;
    private static final int BEHIND_ALL_RANKS = Integer.MAX_VALUE / 2;

    /** The storefront waits this long for an answer. */
    private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(20);

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final int MAX_ANSWER_BYTES = 16 << 20;
    /** Pauses are rounded up to end on a multiple of this, so that the threads wake once for many calls. */
    private static final long BEAT_NANOS = Duration.ofMillis(10).toNanos();

    private final Client client;
    private final Pools pools;
    private final Retries sharedRetries;
    private final Meter meter = new Meter();
    private final ScheduledExecutorService timer =
            new ScheduledThreadPoolExecutor(1, Traffic::daemon, new ThreadPoolExecutor.DiscardPolicy());
    private volatile Consumer<Exchange> listener = exchange -> {};

    public Traffic(URI gateway) {
        this(gateway, 0);
    }

    /** The buyers of rank 1 to {@code watchers} get a connection each. */
    public Traffic(URI gateway, int watchers) {
        this(gateway, Retries.SHARED, watchers, 0);
    }

    private Traffic(URI gateway, Retries sharedRetries, int watchers, int forAttempts) {
        this.client = new Client(gateway, CONNECT_TIMEOUT, ANSWER_TIMEOUT, MAX_ANSWER_BYTES);
        this.pools = new Pools(client, watchers, forAttempts);
        this.sharedRetries = sharedRetries;
    }

    /**
     * Keeps trying through an outage. Entries and purchases get connections of their own: were they to wait behind
     * payments that hang, the pause in selling would be the client's.
     */
    public static Traffic throughFaults(URI gateway, int forAttempts) {
        return throughFaults(gateway, forAttempts, 0);
    }

    /** These watchers use their own connections only for the sale's page. */
    public static Traffic throughFaults(URI gateway, int forAttempts, int watchers) {
        return new Traffic(gateway, Retries.THROUGH_FAULTS, watchers, forAttempts);
    }

    /** The most watchers there can be if no more than so many connections may be open, for all purposes together. */
    public static long watchersWithin(long connections) {
        return Pools.watchersWithin(connections);
    }

    /** From now on entries and purchases, also those already waiting, take their turn among all other calls. */
    public void shareConnections() {
        pools.shareAttempts();
    }

    /** The listener is shown each try before its connection is used again. */
    public void listen(Consumer<Exchange> listener) {
        this.listener = listener;
    }

    /** How many entries and purchases can be under way at once. */
    public int attemptConnections() {
        return pools.attemptConnections();
    }

    public Meter meter() {
        return meter;
    }

    /** Completes with the first answer that is not worth retrying, or with the last try's. */
    public CompletableFuture<Reply> send(int rank, Call call) {
        return attempt(rank, rank, call, 1, false);
    }

    /** As {@link #send}, but the call waits for a shared connection behind all of those, and then by {@code place}. */
    public CompletableFuture<Reply> sendBehind(int rank, int place, Call call) {
        return attempt(rank, BEHIND_ALL_RANKS + place, call, 1, false);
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

    /** One try, which the calling thread waits for. */
    public Reply sendOnce(Call call) {
        return exchange(pools.singleTries(), 0, call, this::record).join();
    }

    /** As {@link #sendOnce}, but neither counted nor shown to the listener. */
    public Reply peek(Call call) {
        return exchange(pools.singleTries(), 0, call, exchange -> {}).join();
    }

    /** Completes after the pause, holding no connection meanwhile. Pauses are alike for all ranks. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task only completes the future that is returned.
    public CompletableFuture<Void> pause(int rank, Duration length) {
        var over = new CompletableFuture<Void>();
        long toNextBeat = Math.floorMod(-(System.nanoTime() + length.toNanos()), BEAT_NANOS);
        timer.schedule(() -> over.complete(null), length.toNanos() + toNextBeat, TimeUnit.NANOSECONDS);
        return over;
    }

    /** Up to half as long again, so that those who wait together do not come back together. */
    public static Duration jittered(Duration length) {
        return length.plusMillis(ThreadLocalRandom.current().nextLong(length.toMillis() / 2 + 1));
    }

    private CompletableFuture<Reply> attempt(int rank, int turn, Call call, int tries, boolean inDoubt) {
        return exchange(pools.of(rank, call.step()), turn, call, this::record).thenCompose(answer -> {
            Reply reply = inDoubt ? answer.doubted() : answer;
            if (!worthRetrying(reply)) {
                return CompletableFuture.completedFuture(reply);
            }
            Retries retries = retries(rank, call.step());
            if (tries == retries.maxTries()) {
                // A page does not give up, since its next poll follows anyway.
                if (call.step() != Step.PAGE) {
                    meter.count(call.step(), reply.busy() ? GAVE_UP : GAVE_UP + " after " + reply.outcome());
                }
                return CompletableFuture.completedFuture(reply);
            }
            return pause(rank, jittered(retries.pauseAfter(reply, tries)))
                    .thenCompose(due -> attempt(rank, turn, call, tries + 1, reply.inDoubt()));
        });
    }

    private Retries retries(int rank, Step step) {
        if (step == Step.PAGE) {
            return Retries.STOREFRONT_PAGE;
        }
        return pools.usesOwnConnection(rank, step) ? Retries.STOREFRONT : sharedRetries;
    }

    private static CompletableFuture<Reply> exchange(Pool pool, int rank, Call call, Consumer<Exchange> observer) {
        var result = new CompletableFuture<Reply>();
        pool.lend(new Pool.Borrower(rank, (connection, lender) -> {
            long start = System.nanoTime();
            Sending.send(connection, call, reply -> {
                try {
                    observer.accept(new Exchange(call, reply, start, System.nanoTime()));
                } catch (RuntimeException e) {
                    result.completeExceptionally(e);
                }
                // Completing the result sends this buyer's next call. That call should find the connection free, or
                // else be among the waiting calls by the time that the connection goes to the lowest rank.
                boolean free = lender.takeBackIfNobodyWaits(connection);
                result.complete(reply);
                if (!free) {
                    lender.takeBack(connection);
                }
            });
        }));
        return result;
    }

    private void record(Exchange exchange) {
        meter.record(exchange.call().step(), exchange.reply().outcome(), exchange.endNanos() - exchange.startNanos());
        listener.accept(exchange);
    }

    /** NOT_STARTED is retried too, because a service's clock may be behind the one that started the buyers. */
    public static boolean worthRetrying(Reply reply) {
        return reply.status() == 0 || reply.busy() || reply.code().equals("NOT_STARTED");
    }

    private static Thread daemon(Runnable work) {
        var thread = new Thread(work, "rehearsal-timer");
        thread.setDaemon(true);
        return thread;
    }

    @Override
    public void close() {
        timer.shutdownNow();
        pools.dropWaiting();
        client.close();
    }
}
