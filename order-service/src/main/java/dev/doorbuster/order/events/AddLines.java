package dev.doorbuster.order.events;

import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.web.PageQuery;
import dev.doorbuster.order.order.Bought;
import dev.doorbuster.order.order.OrderViews;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/**
 * Adds an order's lines and promotions to its events when they are read. The order keeps them as they were bought, so
 * an event need not store a copy, and a sale does not wait for one to be written.
 */
@Component
record AddLines(OrderTable orders, OrderViews views) {
    /** An order can have half a megabyte, so we read only a few before we look at the page's size. */
    private static final int EVENTS_AT_ONCE = 25;

    Event to(Event event) {
        return toOnePageOf(List.of(event)).get(0);
    }

    /** Returns the first of the events, and stops once their orders have {@link PageQuery#MAX_BYTES} of text. */
    List<Event> toOnePageOf(List<Event> events) {
        List<Event> page = new ArrayList<>();
        long length = 0;
        for (int from = 0; from < events.size(); from += EVENTS_AT_ONCE) {
            List<Event> some = events.subList(from, Math.min(events.size(), from + EVENTS_AT_ONCE));
            Map<String, Order> byId = orders.findAll(some.stream()
                    .filter(AddLines::isOfOrder)
                    .map(AddLines::orderId)
                    .toList());
            Map<String, Bought> bought = views.bought(
                    byId.values().stream().filter(AddLines::isReadable).toList());
            for (Event event : some) {
                Order order = isOfOrder(event) && bought.containsKey(orderId(event)) ? byId.get(orderId(event)) : null;
                length += order == null ? 0 : OrderViews.textLength(order);
                if (length > PageQuery.MAX_BYTES && !page.isEmpty()) {
                    return page;
                }
                page.add(order == null ? event : with(event, Objects.requireNonNull(bought.get(order.id()))));
            }
        }
        return page;
    }

    /** The events of a damaged order go without its lines, so that they do not hold up all later ones. */
    private static boolean isReadable(Order order) {
        try {
            order.lines();
            order.bought();
            return true;
        } catch (JacksonException damaged) {
            return false;
        }
    }

    private static boolean isOfOrder(Event event) {
        return event.type().startsWith("order.");
    }

    private static String orderId(Event event) {
        return event.data().path("orderId").asString();
    }

    private static Event with(Event event, Bought bought) {
        ObjectNode data = ((ObjectNode) event.data())
                .deepCopy()
                .putPOJO("lines", bought.lines())
                .putPOJO("promotions", bought.promotions());
        return new Event(event.position(), event.id(), event.type(), event.at(), data);
    }
}
