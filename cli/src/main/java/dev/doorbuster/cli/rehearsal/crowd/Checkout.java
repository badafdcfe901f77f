package dev.doorbuster.cli.rehearsal.crowd;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.doorbuster.cli.rehearsal.audit.Told.Payment;
import dev.doorbuster.cli.rehearsal.crowd.Habits.Intent;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Reply;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** One winner with one order, from the first poll until the order can change no more. */
record Checkout(Venue venue, Identity buyer, Habits habits, String orderId) {

    private static final Duration POLL_INTERVAL = Duration.ofMillis(500);
    private static final int MAX_POLLS = 120;
    private static final int MAX_MISSES = 10;
    private static final Set<String> QUEUED = Set.of("QUEUED");
    private static final Set<String> OPEN = Set.of("QUEUED", "PENDING_PAYMENT");

    /** Completes with whether the order ended paid. */
    CompletableFuture<Boolean> run(Intent intent) {
        return pause(habits.hesitation())
                .thenCompose(due -> pollWhile(QUEUED, 1))
                .thenCompose(order -> order.text("status").equals("PENDING_PAYMENT")
                        ? act(intent, order.text("currency"))
                        : completedFuture(order))
                .thenApply(order -> order.text("status").equals("PAID"));
    }

    private CompletableFuture<Reply> act(Intent intent, String currency) {
        return switch (intent) {
            case PAY ->
                startPayment()
                        .thenCompose(attempt -> callBack(attempt, currency))
                        .thenCompose(sent -> outcome());
            case CANCEL -> send(Call.post(Step.CANCEL, path() + "/cancel")).thenCompose(answer -> outcome());
            case WALK_AWAY -> expiry();
            case PAY_TOO_LATE ->
                startPayment()
                        .thenCompose(attempt -> expiry().thenCompose(expired -> callBack(attempt, currency)))
                        .thenCompose(sent -> outcome());
        };
    }

    private CompletableFuture<Reply> startPayment() {
        return send(Call.post(Step.PAYMENT, path() + "/payments").key("payment-1"));
    }

    private CompletableFuture<Void> callBack(Reply attempt, String currency) {
        if (!attempt.ok()) {
            return completedFuture(null);
        }
        String paymentId = attempt.text("paymentId");
        Call callback = venue.provider().succeeded(orderId, paymentId, venue.price(), currency);
        var first = venue.traffic().send(buyer.rank(), callback);
        var second = habits.callbackTwice() ? venue.traffic().send(buyer.rank(), callback) : first;
        return first.thenAcceptBoth(
                second,
                (a, b) -> venue.journal().payment(new Payment(orderId, paymentId, venue.price(), a.ok() || b.ok())));
    }

    private CompletableFuture<Reply> expiry() {
        return pause(venue.paymentWindow()).thenCompose(due -> outcome());
    }

    private CompletableFuture<Reply> outcome() {
        return pollWhile(OPEN, 1);
    }

    private CompletableFuture<Reply> pollWhile(Set<String> waiting, int polls) {
        return send(Call.get(Step.POLL, path())).thenCompose(order -> {
            // Whether the miss was allowed is for the auditor to say.
            if (order.status() == 404 && polls <= MAX_MISSES) {
                return pause(POLL_INTERVAL).thenCompose(due -> pollWhile(waiting, polls + 1));
            }
            if (!order.ok()) {
                throw new IllegalStateException("a winner could not read its order: " + order.outcome());
            }
            String status = order.text("status");
            venue.journal().status(orderId, status);
            if (!waiting.contains(status)) {
                return completedFuture(order);
            }
            if (polls == MAX_POLLS) {
                throw new IllegalStateException("an order was still " + status + " after " + MAX_POLLS + " polls");
            }
            return pause(POLL_INTERVAL).thenCompose(due -> pollWhile(waiting, polls + 1));
        });
    }

    private String path() {
        return "/api/v1/orders/" + orderId;
    }

    private CompletableFuture<Reply> send(Call call) {
        return venue.traffic().send(buyer.rank(), buyer.on(call));
    }

    private CompletableFuture<Void> pause(Duration length) {
        return venue.traffic().pause(buyer.rank(), length);
    }
}
