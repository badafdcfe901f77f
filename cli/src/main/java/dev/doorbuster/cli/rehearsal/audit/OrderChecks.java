package dev.doorbuster.cli.rehearsal.audit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.doorbuster.cli.rehearsal.audit.Finding.Kind;
import dev.doorbuster.cli.rehearsal.audit.Stored.Order;
import dev.doorbuster.cli.rehearsal.audit.Told.Purchase;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Every accepted purchase is exactly one order, and there are no others. */
final class OrderChecks {

    private OrderChecks() {}

    static void lost(Told told, Stored stored, Allowances allowed, Findings findings) {
        long rejected = stored.orders().stream().filter(Order::rejected).count();
        boolean excused = rejected <= allowed.forgottenClaims();
        Map<String, Order> orders = stored.orders().stream().collect(toMap(Order::id, order -> order, (a, b) -> a));
        for (Purchase purchase : new LinkedHashSet<>(told.purchases())) {
            if (purchase.orderId().isEmpty()) {
                continue;
            }
            Order order = orders.get(purchase.orderId());
            String promise = purchase.buyerId() + " was given order " + purchase.orderId() + ", which ";
            if (order == null) {
                findings.add(Kind.LOST, 1, promise + "is not stored");
            } else if (!order.buyerId().equals(purchase.buyerId())) {
                findings.add(Kind.LOST, 1, promise + "belongs to " + order.buyerId());
            } else if ((order.rejected() && !excused) || order.status().equals("QUEUED")) {
                findings.add(Kind.LOST, 1, promise + "is " + order.status());
            }
        }
    }

    static void duplicated(Told told, Stored stored, Findings findings) {
        Map<String, List<Purchase>> purchases = told.purchases().stream().collect(groupingBy(Purchase::buyerId));
        Map<String, List<Order>> orders = stored.orders().stream().collect(groupingBy(Order::buyerId));
        var buyers = new TreeSet<>(purchases.keySet());
        buyers.addAll(orders.keySet());

        for (String buyer : buyers) {
            var ids = new ArrayList<String>();
            orders.getOrDefault(buyer, List.of()).forEach(order -> ids.add(order.id()));
            var keys = new HashSet<String>();
            var acceptedKeys = new HashSet<String>();
            var toldIds = new HashSet<String>();
            for (Purchase purchase : purchases.getOrDefault(buyer, List.of())) {
                keys.add(purchase.key());
                if (!purchase.orderId().isEmpty()) {
                    acceptedKeys.add(purchase.key());
                    toldIds.add(purchase.orderId());
                }
            }
            // A key whose outcome is unknown may have made one order. It must not excuse another key's second order.
            long extra = Math.max(ids.size() - keys.size(), toldIds.size() - acceptedKeys.size());
            findings.add(
                    Kind.DUPLICATED,
                    extra,
                    buyer + " had " + keys.size() + " keys not refused, was told " + toldIds + " and has " + ids);
        }
    }
}
