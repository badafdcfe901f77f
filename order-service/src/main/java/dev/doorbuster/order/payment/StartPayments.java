package dev.doorbuster.order.payment;

import dev.doorbuster.common.batch.Outcomes;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Idempotency;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** Starts payments in one transaction. It locks no order, because the order is checked again when the money arrives. */
@Component
record StartPayments(Transactions transactions, SaleTable sales, PaymentBatches payments, Idempotency idempotency) {
    private static final int MAX_ATTEMPTS = 100;

    /** {@code useId} names the buyer's idempotency key on this order. */
    record Request(Order order, String useId) {
        static Request of(Caller buyer, Order order, IdempotencyKey key) {
            return new Request(order, Idempotency.idOf(buyer, "orders/" + order.id() + "/payments", key));
        }
    }

    /** Takes at most one request for each order, and gives the payments' ids. A repeated key gets its first payment. */
    Outcomes<String> start(List<Request> requests) {
        return transactions.call(() -> {
            Map<String, String> started = new HashMap<>(
                    idempotency.results(requests.stream().map(Request::useId).toList()));
            Map<String, Long> startedFor = payments.amountsOfUnpaid(List.copyOf(started.values()));
            Map<String, Integer> attempts = payments.countFor(
                    requests.stream().map(request -> request.order().id()).toList());
            Map<String, Sale> salesById = new HashMap<>();
            Map<String, Payment> proposed = new HashMap<>();
            Outcomes<String> uses = Outcomes.of(requests).each(request -> {
                Order order = request.order();
                String earlier = started.get(request.useId());
                if (earlier != null) {
                    requireSameTotal(order, startedFor.getOrDefault(earlier, order.total()));
                } else {
                    requirePayable(order, attempts.getOrDefault(order.id(), 0), salesById);
                    proposed.put(
                            request.useId(),
                            new Payment(
                                    Ids.random("pay_"),
                                    order.id(),
                                    Payment.Status.STARTED,
                                    order.total(),
                                    order.currency(),
                                    null));
                }
                return request.useId();
            });
            if (!proposed.isEmpty()) {
                started.putAll(store(proposed));
            }
            return uses.each(useId -> Objects.requireNonNull(started.get(useId)));
        });
    }

    /** A double click may have used the key since we looked it up. We then return its payment, and drop ours. */
    private Map<String, String> store(Map<String, Payment> proposed) {
        SortedMap<String, String> ids = new TreeMap<>();
        proposed.forEach((useId, payment) -> ids.put(useId, payment.id()));
        Map<String, String> idsByUse = idempotency.propose(ids);
        Set<String> ours = Set.copyOf(idsByUse.values());
        payments.start(proposed.values().stream()
                .filter(payment -> ours.contains(payment.id()))
                .toList());
        return idsByUse;
    }

    /** A retry must not lead the buyer to a payment that a new address has made too small or too large. */
    private static void requireSameTotal(Order order, long startedFor) {
        if (order.status() == OrderStatus.PENDING_PAYMENT && order.total() != startedFor) {
            throw Problem.conflict(
                            "PRICE_CHANGED",
                            "The order's total has changed since this payment was started. Show the new total, and use a new Idempotency-Key.")
                    .raise();
        }
    }

    private void requirePayable(Order order, int attempts, Map<String, Sale> salesById) {
        if (order.status() != OrderStatus.PENDING_PAYMENT) {
            throw Problem.conflict("NOT_PAYABLE", "The order is " + order.status() + ", not PENDING_PAYMENT.")
                    .raise();
        }
        if (order.shippingAddress() == null
                && !order.fromCart()
                && salesById.computeIfAbsent(order.saleId(), sales::get).needsAddress()) {
            throw Problem.conflict("ADDRESS_REQUIRED", "Set the order's shipping address first.")
                    .raise();
        }
        if (attempts >= MAX_ATTEMPTS) {
            throw Problem.conflict("NOT_PAYABLE", "An order may have " + MAX_ATTEMPTS + " payment attempts.")
                    .raise();
        }
    }
}
