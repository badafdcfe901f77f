package dev.doorbuster.cli.rehearsal.crowd;

import dev.doorbuster.cli.rehearsal.audit.Told;
import dev.doorbuster.cli.rehearsal.audit.Told.Payment;
import dev.doorbuster.cli.rehearsal.audit.Told.Purchase;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletionException;

/** Writes down what buyers are told, without judging it. */
final class Journal {

    private final List<Purchase> purchases = new ArrayList<>();
    private final Map<String, List<String>> statuses = new HashMap<>();
    private final List<Payment> payments = new ArrayList<>();
    private final Map<String, Long> mishaps = new TreeMap<>();

    synchronized void purchase(Purchase purchase) {
        purchases.add(purchase);
    }

    synchronized void payment(Payment payment) {
        payments.add(payment);
    }

    synchronized void status(String orderId, String status) {
        List<String> seen = statuses.computeIfAbsent(orderId, first -> new ArrayList<>());
        if (seen.isEmpty() || !seen.get(seen.size() - 1).equals(status)) {
            seen.add(status);
        }
    }

    synchronized void mishap(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        mishaps.merge(cause.getMessage() == null ? cause.toString() : cause.getMessage(), 1L, Long::sum);
    }

    synchronized Told told(int turnedAway, Map<Step, Map<String, Long>> outcomes) {
        return new Told(
                List.copyOf(purchases),
                Map.copyOf(statuses),
                List.copyOf(payments),
                turnedAway,
                outcomes,
                new TreeMap<>(mishaps));
    }
}
