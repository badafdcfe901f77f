package dev.doorbuster.order.refund;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Idempotency;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderLine;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.order.order.FindOrder;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The order's row lock guards the sum of its refunds: those due and done never exceed what was paid. */
@Component
record RequestRefund(
        Idempotency idempotency,
        Transactions transactions,
        FindOrder find,
        OrderTable orders,
        SaleTable sales,
        RefundTable refunds,
        OweRefund owe,
        UpdateRefundedOrder refundedOrder,
        GateSync gateSync) {
    private static final int MOST_FOR_AN_ORDER = 100;

    Refund request(String orderId, Caller admin, IdempotencyKey key, RefundRequest request) {
        Order seen = find.storedIfPossible(find.any(orderId));
        Refund refund = refunds.get(idempotency.once(
                admin, "orders/" + orderId + "/refunds", key, request, () -> lockAndOwe(seen, request)));
        if (!refund.needsProvider() && !seen.fromCart()) {
            gateSync.syncIfPossible(seen.saleId());
        }
        return refund;
    }

    /** A payment that paid no order has only ever one refund. So it is this refund that becomes due again. */
    Refund retry(String refundId) {
        return transactions.call(() -> {
            Refund refund = refunds.lock(refundId);
            if (refund.reason() == Refund.Reason.REQUESTED) {
                throw notRefundable("An admin requested this refund. Request a new one for its order.");
            }
            if (refund.status() == Refund.Status.DONE) {
                throw notRefundable("The refund is DONE, not FAILED.");
            }
            if (refund.status() == Refund.Status.FAILED) {
                owe.oweAgain(refund);
            }
            return refunds.get(refundId);
        });
    }

    private String lockAndOwe(Order seen, RefundRequest request) {
        if (seen.status() == OrderStatus.QUEUED) {
            throw notPaid(seen);
        }
        // A refund of 0 puts its units back in this transaction, and that takes the sale's lock.
        Sale sale = seen.fromCart() ? null : request.restock() ? sales.lock(seen.saleId()) : sales.get(seen.saleId());
        Order order = orders.lock(seen.seq());
        long amount = amountOf(request, order);
        if (amount == 0 && !request.restock()) {
            throw notRefundable("Nothing was paid for these units. Set restock to put them back.");
        }
        String paymentId = Objects.requireNonNullElse(refunds.paymentThatPaid(order.id()), "");
        Refund refund = owe.owe(
                new OweRefund.Debt(order.id(), paymentId, amount, order.currency(), Refund.Reason.REQUESTED),
                request.lines(),
                request.restock(),
                sale);
        if (amount == 0 && !refundedOrder.update(sale, order)) {
            throw notRefundable("Nothing was paid for these units, and they are back in stock already.");
        }
        return refund.id();
    }

    /** Raises a problem unless the order, which the caller has locked, can have this refund. */
    private long amountOf(RefundRequest request, Order order) {
        List<Refund.Line> lines = request.lines();
        // A free gift may come back after all the money has.
        if (order.status() != OrderStatus.PAID && !(order.status() == OrderStatus.REFUNDED && areGifts(lines, order))) {
            throw notPaid(order);
        }
        OrderRefunds earlier = new OrderRefunds(order, refunds.requestedFor(order.id()));
        long left = earlier.moneyLeft();
        long amount = Objects.requireNonNullElse(request.amount(), lines == null ? left : earlier.shareOf(lines));
        if (amount > left || (lines == null && left == 0 && order.total() > 0)) {
            throw Problem.conflict(
                            "REFUND_TOO_LARGE",
                            "Of the %d paid, %d can still be refunded.".formatted(order.total(), left))
                    .about(null, left)
                    .raise();
        }
        if (earlier.oldestFirst().size() >= MOST_FOR_AN_ORDER) {
            throw notRefundable("An order may have " + MOST_FOR_AN_ORDER + " refunds.");
        }
        return amount;
    }

    /** Whether the lines were free in an order that was not. */
    private static boolean areGifts(@Nullable List<Refund.Line> lines, Order order) {
        List<String> free = order.lines().stream()
                .filter(line -> line.total() == 0)
                .map(OrderLine::sku)
                .toList();
        return lines != null && order.total() > 0 && lines.stream().allMatch(line -> free.contains(line.sku()));
    }

    private static ProblemException notPaid(Order order) {
        return notRefundable("The order is " + order.status() + ", not PAID.");
    }

    private static ProblemException notRefundable(String detail) {
        return Problem.conflict("NOT_REFUNDABLE", detail).raise();
    }
}
