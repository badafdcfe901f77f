package dev.doorbuster.cli.rehearsal.crowd;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.doorbuster.cli.rehearsal.audit.Told.Purchase;
import dev.doorbuster.cli.rehearsal.crowd.Habits.Intent;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Reply;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One simulated person, who wants one unit. */
final class Buyer {

    private final SaleContext sale;
    private final Identity identity;
    private final Habits habits;
    private final Map<String, String> keysByOrder = new ConcurrentHashMap<>();
    private int visits;
    private volatile @Nullable PageWatch page;
    private volatile @Nullable Queueing queueing;
    private volatile @Nullable CompletableFuture<List<Reply>> firstWait;
    private volatile boolean entered;
    private volatile boolean everWon;
    private volatile boolean paid;
    private volatile boolean refused;

    /** One try for a unit. It is answered when the buyer has won or lost, and finished when any order is final. */
    record Visit(CompletableFuture<?> answered, CompletableFuture<?> finished) {}

    Buyer(SaleContext sale, Identity identity, Habits habits) {
        this.sale = sale;
        this.identity = identity;
        this.habits = habits;
    }

    boolean everEntered() {
        Queueing way = queueing;
        return way == null ? entered : way.hasTicket();
    }

    boolean paid() {
        return paid;
    }

    boolean everWon() {
        return everWon;
    }

    /** Whether its last visit ended with a definite no. */
    boolean refused() {
        return refused;
    }

    /** Makes this buyer a watcher, who stays on the sale's page until it wins or is told to leave. */
    void watch(String path, Duration arrival, long openingNanos, Runnable onRateLimit) {
        var watch = new PageWatch(sale.traffic(), identity, path, openingNanos, onRateLimit);
        page = watch;
        watch.arriveAfter(arrival);
    }

    /** From now on this buyer gets orders by waiting in the queue, which it first joins after the delay. */
    void lineUp(QueueWatch queue, Duration arrival) {
        var way = new Queueing(sale, queue, identity, habits.click() != Habits.Click.ONCE);
        queueing = way;
        firstWait = sale.traffic().pause(identity.rank(), arrival).thenCompose(due -> way.join());
    }

    CompletableFuture<?> leavePage() {
        PageWatch watch = page;
        return watch == null ? completedFuture(null) : watch.leave();
    }

    /** Called by one thread, and only when the previous visit has finished. */
    Visit visit(String saleId) {
        visits++;
        boolean inRush = visits == 1;
        CompletableFuture<List<Reply>> answered = tryForOrder(saleId).thenApply(replies -> hear(replies, inRush));
        return new Visit(answered, answered.thenCompose(replies -> checkOut(replies, inRush && !isReturned(replies))));
    }

    /** Each successful reply names an order. */
    private CompletableFuture<List<Reply>> tryForOrder(String saleId) {
        Queueing way = queueing;
        if (way != null) {
            return visits == 1 ? Objects.requireNonNull(firstWait) : way.join();
        }
        String key = "visit-" + visits;
        return enter(Step.ENTRY, saleId)
                .thenCompose(entry -> entry.ok() ? click(entry, key) : completedFuture(List.of(entry)));
    }

    /** In a queue, a rank beyond the stock can only get a unit that someone else has let go. */
    private boolean isReturned(List<Reply> replies) {
        return replies.stream().anyMatch(reply -> reply.body().path("rank").asInt(0) > sale.stock());
    }

    /** Repeats each winning purchase from a fresh entry, as after a reload of the page. In a queue, reads the place. */
    CompletableFuture<Void> askAgain(String saleId) {
        Queueing way = queueing;
        if (way != null) {
            return habits.asksAgain() ? way.askAgain() : completedFuture(null);
        }
        if (!habits.asksAgain() || !everWon()) {
            return completedFuture(null);
        }
        return enter(Step.REPEAT_ENTRY, saleId)
                .thenCompose(entry -> entry.ok()
                        ? CompletableFuture.allOf(keysByOrder.values().stream()
                                .map(key -> purchase(Step.REPEAT_PURCHASE, entry, key))
                                .toArray(CompletableFuture[]::new))
                        : completedFuture(null));
    }

    private CompletableFuture<Reply> enter(Step step, String saleId) {
        return send(Call.post(step, "/api/v1/sales/" + saleId + "/entry"));
    }

    private CompletableFuture<List<Reply>> click(Reply entry, String key) {
        entered = true;
        var first = purchase(Step.PURCHASE, entry, key);
        var second = switch (habits.click()) {
            case ONCE -> first;
            case TWICE_WITH_ONE_KEY -> purchase(Step.PURCHASE, entry, key);
            case TWICE_WITH_TWO_KEYS -> purchase(Step.PURCHASE, entry, key + "-again");
        };
        return first.thenCombine(second, List::of);
    }

    private CompletableFuture<Reply> purchase(Step step, Reply entry, String key) {
        return send(Call.post(step, entry.text("purchaseUrl")).key(key).json(Map.of("quantity", 1)))
                .thenApply(reply -> {
                    if (reply.ok()) {
                        keysByOrder.put(reply.text("orderId"), key);
                        sale.journal().purchase(new Purchase(identity.id(), key, reply.text("orderId")));
                    } else if (reply.inDoubt()) {
                        sale.journal().purchase(new Purchase(identity.id(), key, ""));
                    }
                    return reply;
                });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The crowd waits for all last page polls together.
    private List<Reply> hear(List<Reply> replies, boolean inRush) {
        boolean won = replies.stream().anyMatch(Reply::ok);
        refused = replies.stream().allMatch(reply -> reply.status() == 409);
        if (inRush && (won || refused)) {
            sale.stopwatch().heard(page != null, won);
        }
        if (won) {
            everWon = true;
            leavePage();
        }
        return replies;
    }

    private CompletableFuture<Void> checkOut(List<Reply> replies, boolean inRush) {
        if (refused) {
            return completedFuture(null);
        }
        Intent intent = inRush ? habits.intent() : Intent.PAY;
        return CompletableFuture.allOf(replies.stream()
                .filter(Reply::ok)
                .map(reply -> reply.text("orderId"))
                .distinct()
                .map(orderId -> new Checkout(sale, identity, habits, orderId)
                        .run(intent)
                        .thenAccept(status -> orderEnded(status, intent, inRush)))
                .toArray(CompletableFuture[]::new));
    }

    private void orderEnded(String status, Intent intent, boolean inRush) {
        if (status.equals("PAID")) {
            paid = true;
            if (inRush) {
                sale.stopwatch().paid();
            }
        } else if (inRush && intent == Intent.PAY && status.equals("EXPIRED")) {
            sale.stopwatch().expiredWhilePaying();
        }
    }

    private CompletableFuture<Reply> send(Call call) {
        return sale.traffic().send(identity.rank(), identity.on(call));
    }
}
