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

    static List<Finding> lost(Told told, Stored stored, Allowances allowed) {
        long rejected = stored.orders().stream().filter(Order::rejected).count();
        boolean excused = rejected <= allowed.forgottenClaims();
        Map<String, Order> orders = stored.orders().stream().collect(toMap(Order::id, order -> order, (a, b) -> a));
        var findings = new ArrayList<Finding>();
        for (Purchase purchase : new LinkedHashSet<>(told.purchases())) {
            if (purchase.orderId().isEmpty()) {
                continue;
            }
            Order order = orders.get(purchase.orderId());
            String promise = purchase.buyerId() + " was given order " + purchase.orderId() + ", which ";
            if (order == null) {
                findings.add(new Finding(Kind.LOST, 1, promise + "is not stored"));
            } else if (!order.buyerId().equals(purchase.buyerId())) {
                findings.add(new Finding(Kind.LOST, 1, promise + "belongs to " + order.buyerId()));
            } else if ((order.rejected() && !excused) || order.status().equals("QUEUED")) {
                findings.add(new Finding(Kind.LOST, 1, promise + "is " + order.status()));
            }
        }
        return findings;
    }

    static List<Finding> duplicated(Told told, Stored stored) {
        Map<String, List<Purchase>> purchases = told.purchases().stream().collect(groupingBy(Purchase::buyerId));
        Map<String, List<Order>> orders = stored.orders().stream().collect(groupingBy(Order::buyerId));
        var buyers = new TreeSet<>(purchases.keySet());
        buyers.addAll(orders.keySet());

        var findings = new ArrayList<Finding>();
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
            // The second term keeps a key left in doubt from excusing another key's second order.
            long extra = Math.max(ids.size() - keys.size(), toldIds.size() - acceptedKeys.size());
            if (extra > 0) {
                findings.add(new Finding(
                        Kind.DUPLICATED,
                        extra,
                        buyer + " had " + keys.size() + " keys not refused, was told " + toldIds + " and has " + ids));
            }
        }
        return findings;
    }
}
