package dev.doorbuster.order.order;

import dev.doorbuster.common.batch.Outcomes;
import dev.doorbuster.common.ledger.EventLog;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.shipping.Address;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Saves the shipping addresses of stored orders in one transaction. It locks their own rows, and not their sale. */
@Component
record SaveAddresses(
        Transactions transactions,
        OrderTable orders,
        SaleTable sales,
        EventLog events,
        JdbcTemplate jdbc,
        Clock clock) {
    record Change(Order order, Address address, boolean byAdmin) {
        Change(Order order, dev.doorbuster.order.order.Address to, boolean byAdmin) {
            this(
                    order,
                    new Address(
                            to.name(),
                            to.phone(),
                            to.line1(),
                            to.line2(),
                            to.city(),
                            to.region(),
                            to.postalCode(),
                            to.country()),
                    byAdmin);
        }
    }

    /** Takes at most one change of each order, and gives the orders as they are afterwards. */
    Outcomes<Order> save(List<Change> changes) {
        return transactions.call(() -> {
            Map<String, Order> locked =
                    orders.lockAll(changes.stream().map(Change::order).toList());
            List<Object[]> rows = new ArrayList<>();
            Outcomes<String> saved = Outcomes.of(changes).each(change -> {
                Order order = Objects.requireNonNull(locked.get(change.order().id()));
                String json = change.address().toJson();
                if (!json.equals(order.shippingAddress())) {
                    allow(order, change.byAdmin());
                    // The warehouse has already been told to ship it.
                    if (order.status() == OrderStatus.PAID) {
                        events.add("order.address_changed", List.of(order), sales.find(order.saleId()));
                    }
                }
                rows.add(new Object[] {json, clock.millis(), order.seq()});
                return order.id();
            });
            jdbc.batchUpdate("UPDATE orders SET shipping_address = ?, updated_ms = ? WHERE seq = ?", rows);
            Map<String, Order> after = orders.findAll(saved.values());
            return saved.each(id -> Objects.requireNonNull(after.get(id)));
        });
    }

    private static void allow(Order order, boolean byAdmin) {
        boolean open = order.status() == OrderStatus.PENDING_PAYMENT
                || (order.status() == OrderStatus.PAID && order.shippingAddress() == null);
        if (!open && !byAdmin) {
            throw (order.paidMs() != null
                            ? Problem.conflict("ALREADY_PAID", "Only the shop can change the address of a paid order.")
                            : Problem.conflict(
                                    "NOT_PAYABLE", "The order is " + order.status() + " and will not be shipped."))
                    .raise();
        }
    }
}
