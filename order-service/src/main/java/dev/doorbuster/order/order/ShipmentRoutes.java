package dev.doorbuster.order.order;

import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.Shipment;
import dev.doorbuster.common.ledger.Shipments;
import dev.doorbuster.common.ledger.Transactions;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

@RestController
record ShipmentRoutes(
        FindOrder find, OrderTable orders, Shipments shipments, Transactions transactions, OrderViews views) {
    @PutMapping("/api/v1/admin/orders/{id}/shipment")
    OrderView ship(
            @PathVariable String id,
            @RequestBody Shipment body,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch,
            HttpServletResponse response) {
        Shipment shipment = Shipment.entered(body.carrier(), body.trackingNumber(), body.trackingUrl());
        Order seen = find.storedIfPossible(find.any(id));
        Order shipped = transactions.call(() -> {
            // A queued order has no row to lock, and is refused like any other that is not paid.
            Order order = seen.status() == OrderStatus.QUEUED ? seen : orders.lock(seen.seq());
            DeliveryTag.requireMatch(ifMatch, order);
            shipments.record(List.of(new Shipments.Change(order, shipment)));
            return orders.lock(seen.seq());
        });
        return views.forAdmin(DeliveryTag.send(shipped, response));
    }
}
