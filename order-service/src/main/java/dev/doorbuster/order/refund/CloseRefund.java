package dev.doorbuster.order.refund;

import dev.doorbuster.common.ledger.EventLog;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.order.order.SaleTurns;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import org.springframework.stereotype.Component;

/** Records how a refund has ended. The order and its units change only once the money has gone back. */
@Component
public class CloseRefund {
    private final Transactions transactions;
    private final RefundTable refunds;
    private final OrderTable orders;
    private final SaleTurns turns;
    private final UpdateRefundedOrder refundedOrder;
    private final EventLog events;
    private final Clock clock;

    CloseRefund(
            Transactions transactions,
            RefundTable refunds,
            OrderTable orders,
            SaleTurns turns,
            UpdateRefundedOrder refundedOrder,
            EventLog events,
            Clock clock) {
        this.transactions = transactions;
        this.refunds = refunds;
        this.orders = orders;
        this.turns = turns;
        this.refundedOrder = refundedOrder;
        this.events = events;
        this.clock = clock;
    }

    /** For a report without a timestamp. */
    public void close(Refund refund, Refund.Status status) {
        close(refund, new RefundReport(status, null));
    }

    public void close(Refund refund, RefundReport report) {
        if (refund.reason() != Refund.Reason.REQUESTED) {
            transactions.run(() -> apply(report, refunds.lock(refund.id())));
            return;
        }
        Order seen = Objects.requireNonNull(orders.find(refund.orderId()), "Stored orders are permanent");
        turns.change(seen, locked -> {
            apply(report, refunds.lock(refund.id()));
            refundedOrder.update(locked.sale(), locked.order());
        });
    }

    private void apply(RefundReport report, Refund locked) {
        Refund.Status status = report.statusOf(locked);
        refunds.noteReport(locked.id(), report.status() == Refund.Status.FAILED, report.atMs());
        if (status != locked.status()) {
            boolean bounced = locked.status() == Refund.Status.DONE;
            refunds.setStatus(locked.id(), status, bounced, clock.millis());
            if (bounced) {
                events.add(List.of(RefundEvent.of("refund.bounced", locked)));
            }
        }
    }
}
