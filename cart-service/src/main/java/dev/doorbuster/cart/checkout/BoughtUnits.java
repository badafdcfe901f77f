package dev.doorbuster.cart.checkout;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.cart.Owner;
import dev.doorbuster.cart.catalogue.Basics;
import dev.doorbuster.cart.catalogue.Listing;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderLine;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.request.Ids;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Counts the units of limited products that buyers have ordered through their carts. Units that are back on sale do
 * not count.
 *
 * <p>It needs no lock. The caller has read each cart's number of checkouts first. If the buyer places an order that this
 * count misses, that order takes the next number, and the caller's own checkout has to start again.
 */
@Component
record BoughtUnits(JdbcTemplate jdbc, OrderTable orders) {
    private static final int ORDERS_PER_QUERY = 50;

    /** By buyer, and then by SKU. It asks MySQL nothing unless a cart has a limited product and an earlier checkout. */
    Map<String, Map<String, Long>> of(List<Cart> carts, Map<String, Listing> listings) {
        Set<String> limited = listings.values().stream()
                .map(Listing::product)
                .filter(product -> product.perBuyerLimit() != null)
                .map(Basics::sku)
                .collect(Collectors.toSet());
        List<String> ids = limited.isEmpty() ? List.of() : ordersWith(limited, carts);
        Map<String, Map<String, Long>> units = new HashMap<>();
        for (int from = 0; from < ids.size(); from += ORDERS_PER_QUERY) {
            for (Order order : orders.withIds(ids.subList(from, Math.min(ids.size(), from + ORDERS_PER_QUERY)))) {
                Map<String, Integer> restocked = order.restockedBySku();
                Map<String, Long> ofBuyer = units.computeIfAbsent(order.buyerId(), buyer -> new HashMap<>());
                for (OrderLine line : order.lines()) {
                    if (limited.contains(line.sku())) {
                        ofBuyer.merge(
                                line.sku(), (long) line.quantity() - restocked.getOrDefault(line.sku(), 0), Long::sum);
                    }
                }
            }
        }
        return units;
    }

    /** A buyer may have many orders, so MySQL picks those whose lines mention one of the cart's limited SKUs. */
    private List<String> ordersWith(Set<String> limited, List<Cart> carts) {
        List<String> conditions = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (Cart cart : carts) {
            List<String> skus = cart.skus().stream().filter(limited::contains).toList();
            if (cart.checkouts() > 0 && !skus.isEmpty()) {
                conditions.add("(buyer_id = ? AND ("
                        + String.join(" OR ", Collections.nCopies(skus.size(), "LOCATE(?, cart_lines) > 0")) + "))");
                values.add(Owner.callerId(cart.owner()));
                skus.forEach(sku -> values.add('"' + sku + '"'));
            }
        }
        return conditions.isEmpty()
                ? List.of()
                : jdbc.queryForList(
                        "SELECT id FROM orders FORCE INDEX (by_buyer) WHERE sale_id = '" + Ids.CART
                                + "' AND status IN ('PENDING_PAYMENT', 'PAID', 'REFUNDED') AND ("
                                + String.join(" OR ", conditions) + ")",
                        String.class,
                        values.toArray());
    }
}
