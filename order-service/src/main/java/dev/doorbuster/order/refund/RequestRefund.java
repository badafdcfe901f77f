package dev.doorbuster.order.refund;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Idempotency;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.order.order.FindOrder;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;

/** The order's row lock guards the sum of its refunds: those due and done never exceed what was paid. */
@Component
record RequestRefund(
        Idempotency idempotency,
        FindOrder find,
        OrderTable orders,
        SaleTable sales,
        RefundTable refunds,
        OweRefund owe) {
    private static final int MOST_FOR_AN_ORDER = 100;

    /** Without {@code amount}, all that has not been refunded yet is refunded. */
    record Request(
            @Min(1) @JsonDeserialize(using = Amount.class) @Nullable
            Long amount,

            @NotNull Boolean restock) {}

    /** A client's stray {@code null} must not turn into a refund of everything. */
    static final class Amount extends ValueDeserializer<Long> {
        @Override
        public Long deserialize(JsonParser parser, DeserializationContext context) {
            return parser.hasToken(JsonToken.VALUE_NUMBER_INT) ? parser.getLongValue() : getNullValue(context);
        }

        @Override
        public Long getNullValue(DeserializationContext context) {
            return context.reportInputMismatch(Long.class, "not a whole number");
        }

        @Override
        public @Nullable Object getAbsentValue(DeserializationContext context) {
            return null;
        }
    }

    /** Returns the refund's id. */
    String request(String orderId, Caller admin, IdempotencyKey key, Request request) {
        Order seen = find.storedIfPossible(find.any(orderId));
        return idempotency.once(
                admin,
                "orders/" + orderId + "/refunds",
                key,
                request,
                () -> owe(seen.status() == OrderStatus.QUEUED ? seen : orders.lock(seen.seq()), request));
    }

    private String owe(Order order, Request request) {
        String paymentId = order.status() == OrderStatus.PAID ? refunds.paymentThatPaid(order.id()) : null;
        if (paymentId == null) {
            throw notRefundable(
                    order.status() == OrderStatus.PAID
                            ? "The order was free."
                            : "The order is " + order.status() + ", not PAID.");
        }
        List<Refund> earlier = refunds.requestedFor(order.id());
        long left = order.total() - Refund.sum(earlier, Refund.Status.DUE) - Refund.sum(earlier, Refund.Status.DONE);
        long amount = Objects.requireNonNullElse(request.amount(), left);
        if (left <= 0 || amount > left) {
            throw Problem.conflict(
                            "REFUND_TOO_LARGE",
                            "Of the %d paid, %d can still be refunded.".formatted(order.total(), Math.max(0, left)))
                    .raise();
        }
        if (earlier.size() >= MOST_FOR_AN_ORDER) {
            throw notRefundable("An order may have " + MOST_FOR_AN_ORDER + " refunds.");
        }
        return owe.owe(
                new OweRefund.Debt(order.id(), paymentId, amount, order.currency(), Refund.Reason.REQUESTED),
                request.restock(),
                sales.find(order.saleId()));
    }

    private static ProblemException notRefundable(String detail) {
        return Problem.conflict("NOT_REFUNDABLE", detail).raise();
    }
}
