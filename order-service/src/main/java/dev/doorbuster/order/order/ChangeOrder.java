package dev.doorbuster.order.order;

import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.StrictJson;
import dev.doorbuster.common.sync.GateSync;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import org.springframework.stereotype.Component;

/** What a buyer or an admin can do to a stored order. */
@Component
class ChangeOrder {
    private final Transactions transactions;
    private final SaleTable sales;
    private final OrderTable orders;
    private final FindOrder find;
    private final EndPending endPending;
    private final GateSync gateSync;
    private final Clock clock;

    ChangeOrder(
            Transactions transactions,
            SaleTable sales,
            OrderTable orders,
            FindOrder find,
            EndPending endPending,
            GateSync gateSync,
            Clock clock) {
        this.transactions = transactions;
        this.sales = sales;
        this.orders = orders;
        this.find = find;
        this.endPending = endPending;
        this.gateSync = gateSync;
        this.clock = clock;
    }

    Order cancel(Order seen) {
        requireStored(seen);
        transactions.run(() -> {
            Sale sale = sales.lock(seen.saleId());
            Order order = reread(seen);
            if (order.status() == OrderStatus.PENDING_PAYMENT) {
                endPending.end(sale, List.of(order), OrderStatus.CANCELLED);
            } else if (order.paidMs() != null) {
                throw Problem.conflict("ALREADY_PAID", "A paid order cannot be cancelled.")
                        .raise();
            }
        });
        gateSync.syncIfPossible(seen.saleId());
        return reread(seen);
    }

    Order setAddress(Order seen, Address address, boolean byAdmin) {
        requireStored(seen);
        String json = StrictJson.MAPPER.writeValueAsString(address);
        if (orders.setAddressIfOpen(seen.id(), json, byAdmin, clock.millis()) == 0) {
            Order order = reread(seen);
            throw (order.paidMs() != null
                            ? Problem.conflict("ALREADY_PAID", "Only the shop can change the address of a paid order.")
                            : Problem.conflict(
                                    "NOT_PAYABLE", "The order is " + order.status() + " and will not be shipped."))
                    .raise();
        }
        return reread(seen);
    }

    private void requireStored(Order order) {
        if (find.storedIfPossible(order).status() == OrderStatus.QUEUED) {
            throw Problem.conflict("NOT_READY", "The order is still being stored. Try again in a moment.")
                    .raise();
        }
    }

    private Order reread(Order order) {
        return Objects.requireNonNull(orders.find(order.id()), "Stored orders are permanent");
    }
}
