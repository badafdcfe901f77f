package dev.doorbuster.cli.rehearsal.audit;

import static java.util.stream.Collectors.groupingBy;

import dev.doorbuster.cli.rehearsal.audit.Finding.Kind;
import dev.doorbuster.cli.rehearsal.audit.Stored.Order;
import dev.doorbuster.cli.rehearsal.audit.Stored.Refund;
import dev.doorbuster.cli.rehearsal.audit.Told.Payment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every payment ends as a paid order or as one refund due, and neither appears without a payment. */
final class MoneyChecks {

    private MoneyChecks() {}

    static void mismatches(Terms terms, Told told, Stored stored, Findings findings) {
        Map<String, List<Payment>> payments = told.payments().stream().collect(groupingBy(Payment::orderId));
        Map<String, List<Refund>> refunds = stored.refunds().stream().collect(groupingBy(Refund::orderId));
        // Payments for an order that is not stored are reported once, as the lost order.
        for (Order order : stored.orders()) {
            List<Payment> sent = payments.getOrDefault(order.id(), List.of());
            mismatch(terms, order, sent, refunds.getOrDefault(order.id(), List.of()))
                    .ifPresent(
                            what -> findings.add(Kind.MONEY, 1, order.status() + " order " + order.id() + " " + what));
        }
    }

    private static Optional<String> mismatch(Terms terms, Order order, List<Payment> payments, List<Refund> refunds) {
        if (!order.rejected() && order.total() != order.units() * terms.price()) {
            return Optional.of("totals " + order.total() + " for " + order.units() + " at " + terms.price());
        }
        var kept = new ArrayList<>(payments);
        for (Refund refund : refunds) {
            if (!kept.removeIf(
                    paid -> paid.paymentId().equals(refund.paymentId()) && paid.amount() == refund.amount())) {
                return Optional.of("has a refund of " + refund.amount() + " for payment " + refund.paymentId()
                        + ", which was not sent with that amount or is refunded already");
            }
        }
        if (order.sold() && kept.stream().noneMatch(paid -> paid.amount() == order.total())) {
            return Optional.of("has no payment of its total that was not refunded");
        }
        long received = kept.stream().filter(Payment::acknowledged).count();
        if (received > (order.sold() ? 1 : 0)) {
            return Optional.of("keeps " + received + " payments with no refund due");
        }
        return Optional.empty();
    }
}
