package dev.doorbuster.cli.rehearsal.crowd;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.doorbuster.cli.rehearsal.audit.Told.Payment;
import dev.doorbuster.cli.rehearsal.crowd.Habits.Intent;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Reply;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** One winner with one order, from the first poll until the order can change no more. */
record Checkout(SaleContext sale, Identity buyer, Habits habits, String orderId) {

    // The storefront's order-page.js polls at these intervals.
    private static final Duration QUICK_POLLS = Duration.ofMillis(700);
    private static final Duration SLOW_POLLS = Duration.ofSeconds(2);

    /** The most that the pauses between polls may add up to, while waiting for one change. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final Duration MAY_BE_MISSING = Duration.ofSeconds(5);
    private static final Set<String> QUEUED = Set.of("QUEUED");
    private static final Set<String> OPEN = Set.of("QUEUED", "PENDING_PAYMENT");
    private static final Map<String, String> ADDRESS =
            Map.of("name", "Rehearsal buyer", "line1", "1 Rehearsal Street", "city", "Nowhere", "country", "ZZ");

    /** Completes with the status that the order ended in. */
    CompletableFuture<String> run(Intent intent) {
        return pollWhile(QUEUED, QUICK_POLLS, Duration.ZERO)
                .thenCompose(order -> order.text("status").equals("PENDING_PAYMENT")
                        ? pause(habits.hesitation()).thenCompose(due -> act(intent, order.text("currency")))
                        : completedFuture(order))
                .thenApply(order -> order.text("status"));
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

    /** The sale requires an address first. If that is refused, the refusal is the result. */
    private CompletableFuture<Reply> startPayment() {
        return send(Call.put(Step.ADDRESS, path() + "/shipping-address").json(ADDRESS))
                .thenCompose(saved -> saved.ok()
                        ? send(Call.post(Step.PAYMENT, path() + "/payments").key("payment-1"))
                        : completedFuture(saved));
    }

    private CompletableFuture<Void> callBack(Reply attempt, String currency) {
        if (!attempt.ok()) {
            return completedFuture(null);
        }
        String paymentId = attempt.text("paymentId");
        Call callback = sale.provider().succeeded(orderId, paymentId, sale.price(), currency);
        var first = report(callback);
        var second = habits.callbackTwice() ? report(callback) : first;
        return first.thenAcceptBoth(
                second,
                (a, b) -> sale.journal().payment(new Payment(orderId, paymentId, sale.price(), a.ok() || b.ok())));
    }

    private CompletableFuture<Reply> report(Call callback) {
        long sentNanos = System.nanoTime();
        return sale.traffic().send(buyer.rank(), callback).thenApply(reply -> {
            if (reply.ok()) {
                sale.stopwatch().reportAnswered(sentNanos);
            }
            return reply;
        });
    }

    /** This buyer has left the page, so the polls are the rehearsal's own and need not be slow. */
    private CompletableFuture<Reply> expiry() {
        return pause(sale.paymentWindow()).thenCompose(due -> pollWhile(OPEN, QUICK_POLLS, Duration.ZERO));
    }

    private CompletableFuture<Reply> outcome() {
        return pollWhile(OPEN, SLOW_POLLS, Duration.ZERO);
    }

    private CompletableFuture<Reply> pollWhile(Set<String> waiting, Duration interval, Duration waited) {
        return send(Call.get(Step.POLL, path())).thenCompose(order -> {
            // The auditor decides later whether this 404 was allowed.
            if (order.status() == 404 && waited.compareTo(MAY_BE_MISSING) < 0) {
                return pollLater(waiting, interval, waited);
            }
            if (!order.ok()) {
                throw new IllegalStateException("a winner could not read its order: " + order.outcome());
            }
            String status = order.text("status");
            sale.journal().status(orderId, status);
            if (!waiting.contains(status)) {
                return completedFuture(order);
            }
            if (waited.compareTo(PATIENCE) >= 0) {
                throw new IllegalStateException(
                        "an order was still " + status + " after " + PATIENCE.toSeconds() + " s of polling");
            }
            return pollLater(waiting, interval, waited);
        });
    }

    private CompletableFuture<Reply> pollLater(Set<String> waiting, Duration interval, Duration waited) {
        Duration length = Traffic.jittered(interval);
        return pause(length).thenCompose(due -> pollWhile(waiting, interval, waited.plus(length)));
    }

    private String path() {
        return "/api/v1/orders/" + orderId;
    }

    private CompletableFuture<Reply> send(Call call) {
        return sale.traffic().send(buyer.rank(), buyer.on(call));
    }

    private CompletableFuture<Void> pause(Duration length) {
        return sale.traffic().pause(buyer.rank(), length);
    }
}
