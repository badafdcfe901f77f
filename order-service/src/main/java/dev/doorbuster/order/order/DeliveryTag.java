package dev.doorbuster.order.order;

import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.request.EntityTag;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/**
 * An order's {@code ETag}, for admins. It covers the address and the shipment together. Whoever ships an order must have
 * seen its latest address, and whoever changes the address must know that the parcel has left.
 */
final class DeliveryTag {
    private DeliveryTag() {}

    /** With a {@code ResponseEntity}, Spring would answer 304 to this tag, although the order may have been paid. */
    static Order send(Order order, HttpServletResponse response) {
        response.setHeader(HttpHeaders.ETAG, of(order));
        return order;
    }

    /** Buyers set no condition, so their addresses are saved without working out a tag. */
    static void requireMatch(@Nullable String ifMatch, Order locked) {
        if (ifMatch != null) {
            EntityTag.requireMatch(ifMatch, of(locked));
        }
    }

    private static String of(Order order) {
        return EntityTag.of(Arrays.asList(order.shippingAddress(), order.shipment()));
    }
}
