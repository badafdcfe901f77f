package dev.doorbuster.order.mail;

import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleMode;
import dev.doorbuster.common.ledger.Shipment;
import dev.doorbuster.order.refund.Refund;
import dev.doorbuster.order.refund.RefundTable;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Decides what a mail says from how things stand now, since its event may be hours old after an outage. */
@Component
record FindNews(RefundTable refunds) {
    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);

    /** Even a refund that has failed can still be paid. */
    private static final Duration WAIT_FOR_REFUND = Duration.ofDays(90);

    News of(PlannedMail mail, @Nullable Order order, Supplier<Sale> sale, long nowMs) {
        if (mail.isOfLostTicket()) {
            boolean hasWonSince = order != null && order.status() != OrderStatus.REJECTED;
            return hasWonSince ? News.NOTHING : ofLostTicket(mail, sale.get(), nowMs);
        }
        if (order == null) {
            return News.NOTHING;
        }
        return switch (mail.kind()) {
            case TURN -> ofTurn(mail, order, sale.get(), nowMs);
            case REMINDER -> ofReminder(mail, order, nowMs);
            case PAID -> News.tell(order.status() == OrderStatus.PAID ? "paid" : "paidAndRefunded");
            case SHIPPED -> ofShipment(mail, order);
            case REFUND -> ofRefund(mail, nowMs);
            default -> throw new IllegalStateException(mail.kind() + " has been dealt with above");
        };
    }

    private static News ofLostTicket(PlannedMail mail, Sale sale, long nowMs) {
        boolean stillInLine = mail.kind() == PlannedMail.Kind.RESERVE && !sale.isOver() && nowMs < sale.endsMs();
        return News.tell(stillInLine ? "reserve" : "lost");
    }

    private static News ofTurn(PlannedMail mail, Order order, Sale sale, long nowMs) {
        return switch (order.status()) {
            // An overdue order is about to expire, or to get more time.
            case PENDING_PAYMENT ->
                payByMs(order) <= nowMs
                        ? later(mail, nowMs)
                        : News.tell(SaleMode.of(sale) == SaleMode.DRAW ? "won" : "turn");
            case PAID -> News.tell("turnPaid");
            // The mails about its payment and its refund say all that there is to say.
            case REFUNDED -> News.NOTHING;
            case EXPIRED -> News.tell("turnMissed");
            default -> News.tell("turnCancelled");
        };
    }

    private static News ofReminder(PlannedMail mail, Order order, long nowMs) {
        if (order.status() != OrderStatus.PENDING_PAYMENT) {
            return News.NOTHING;
        }
        long dueMs = PlannedMail.reminderMs(mail.sinceMs(), payByMs(order));
        if (dueMs > nowMs) {
            return new News.NotYet(mail.dueAt(dueMs));
        }
        // An overdue order is about to expire, or to get more time.
        return payByMs(order) > nowMs
                ? News.tell("reminder")
                : new News.NotYet(mail.dueAt(nowMs + SHORTEST_PAUSE.toMillis()));
    }

    /** A tracking number that has been corrected since has an event of its own. */
    private static News ofShipment(PlannedMail mail, Order order) {
        Shipment shipment = Shipment.of(order);
        return shipment != null && shipment.trackingNumber().equals(mail.detail())
                ? News.tell("shipped")
                : News.NOTHING;
    }

    /** The feed says that a refund is due, but not when a partial one is done. So we watch the refund itself. */
    private News ofRefund(PlannedMail mail, long nowMs) {
        Refund refund = refunds.get(mail.detail());
        if (refund.status() != Refund.Status.DONE) {
            return mail.isOlderThan(WAIT_FOR_REFUND, nowMs) ? News.NOTHING : later(mail, nowMs);
        }
        return refund.amount() == 0
                ? News.NOTHING
                : new News.Tell(refund.reason() == Refund.Reason.REQUESTED ? "refunded" : "paymentReturned", refund);
    }

    private static News later(PlannedMail mail, long nowMs) {
        return new News.NotYet(mail.afterPause(nowMs, SHORTEST_PAUSE, LONGEST_PAUSE));
    }

    private static long payByMs(Order unpaid) {
        return Objects.requireNonNull(unpaid.payByMs());
    }
}
