package dev.doorbuster.cli.rehearsal.crowd;

import dev.doorbuster.cli.rehearsal.audit.ToldInQueue;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Reply;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a queue's document for the whole crowd. It is the same for everyone, so one reading serves all buyers. */
public final class QueueWatch implements AutoCloseable {

    private static final Duration BETWEEN_READS = Duration.ofMillis(250);

    private final Traffic traffic;
    private final Clock clock;
    private final String saleId;
    private final Queue<Waiter> waiters = new ConcurrentLinkedQueue<>();
    private final Queue<Ticket> tickets = new ConcurrentLinkedQueue<>();
    private final ScheduledExecutorService reader = Executors.newSingleThreadScheduledExecutor();
    private volatile String prefix = "";
    private volatile @Nullable Instant noChanceAt;

    private record Waiter(Predicate<Progress> condition, CompletableFuture<Progress> met) {}

    public QueueWatch(Traffic traffic, Clock clock, String saleId) {
        this.traffic = traffic;
        this.clock = clock;
        this.saleId = saleId;
    }

    public ToldInQueue told(Instant start, int ordersPerSecond) {
        List<ToldInQueue.Ticket> told = tickets.stream().map(Ticket::told).toList();
        return new ToldInQueue(start, ordersPerSecond, prefix, noChanceAt, told);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until close.
    void start() {
        reader.scheduleWithFixedDelay(this::read, 0, BETWEEN_READS.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Completes with the first document from now on that meets the condition. */
    CompletableFuture<Progress> until(Predicate<Progress> condition) {
        var met = new CompletableFuture<Progress>();
        waiters.add(new Waiter(condition, met));
        return met;
    }

    boolean isShuffled() {
        return !prefix.isEmpty();
    }

    void given(Ticket ticket) {
        tickets.add(ticket);
    }

    Instant now() {
        return clock.instant();
    }

    /** One of the sale's routes, such as "/me". */
    String path(String route) {
        return "/api/v1/sales/" + saleId + route;
    }

    /** A read that fails is counted among the answers, and the next one follows anyway. */
    private void read() {
        try {
            Reply reply = traffic.sendOnce(Call.get(Step.QUEUE, path("/queue")));
            if (reply.ok()) {
                show(Progress.of(reply.body()));
            }
        } catch (RuntimeException e) {
            waiters.forEach(waiter -> waiter.met().completeExceptionally(e));
        }
        waiters.removeIf(waiter -> waiter.met().isDone());
    }

    private void show(Progress progress) {
        if (progress.isShuffled()) {
            prefix = progress.prefix();
        }
        if (noChanceAt == null && progress.isGone()) {
            noChanceAt = now();
        }
        // Those who begin to wait meanwhile get the next document, so nobody can spin on this one.
        for (Waiter waiter : List.copyOf(waiters)) {
            if (waiter.condition().test(progress)) {
                waiter.met().complete(progress);
            }
        }
    }

    @Override
    public void close() {
        reader.shutdownNow();
    }
}
