package dev.doorbuster.order.refund;

import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderLine;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.problem.Problem;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The arithmetic of one order and the refunds that admins have requested for it. */
record OrderRefunds(Order order, List<Refund> oldestFirst) {
    /** What is in no refund that is due or done. */
    long moneyLeft() {
        return Math.max(0, moneyNotBack() - Refund.sum(oldestFirst, Refund.Status.DUE));
    }

    /**
     * What was paid for these units. Say that 3 units cost 100 together. They are then worth 33, 33 and 34, in the order
     * in which they are refunded. Raises a problem if the order has no such line, or too few of its units are left.
     */
    long shareOf(List<Refund.Line> wanted) {
        Map<String, OrderLine> bought = order.lines().stream().collect(Collectors.toMap(OrderLine::sku, line -> line));
        Set<String> named = new HashSet<>();
        for (int i = 0; i < wanted.size(); i++) {
            String sku = wanted.get(i).sku();
            if (!bought.containsKey(sku) || !named.add(sku)) {
                String fault = bought.containsKey(sku) ? "is named twice" : "is not in the order";
                throw Problem.invalid("lines[%d].sku %s %s".formatted(i, sku, fault))
                        .raise();
            }
        }
        Map<String, Integer> refunded = units(refund -> refund.status() != Refund.Status.FAILED);
        long share = 0;
        for (Refund.Line line : wanted) {
            share += shareOf(
                    line.quantity(),
                    Objects.requireNonNull(bought.get(line.sku())),
                    refunded.getOrDefault(line.sku(), 0));
        }
        return withoutRoundingError(share);
    }

    private static long shareOf(int more, OrderLine line, int refunded) {
        long left = Math.max(0, line.quantity() - refunded);
        if (more > left) {
            throw Problem.conflict(
                            "REFUND_TOO_LARGE",
                            "Of the %d units of %s, %d can still be refunded."
                                    .formatted(line.quantity(), line.sku(), left))
                    .about(line.sku(), left)
                    .raise();
        }
        return paidForFirst(refunded + more, line) - paidForFirst(refunded, line);
    }

    private static long paidForFirst(int units, OrderLine line) {
        return BigInteger.valueOf(line.total())
                .multiply(BigInteger.valueOf(units))
                .divide(BigInteger.valueOf(line.quantity()))
                .longValueExact();
    }

    /**
     * Say that 33, 33 and 34 were refunded, and the first of them fails. Its unit now counts as the last, which is worth
     * 34, but only 33 are left. Each line of a failed refund can be off by one in this way.
     */
    private long withoutRoundingError(long share) {
        long failedLines = oldestFirst.stream()
                .filter(refund -> refund.status() == Refund.Status.FAILED)
                .mapToLong(refund -> refund.lines().size())
                .sum();
        long left = moneyLeft();
        return left > 0 && share > left && share - left <= failedLines ? left : share;
    }

    /**
     * How many units of each line must be back in stock by now, by SKU in the order of locking. A line without any is
     * left out. The units of a bounced refund stay in stock, and so the refund that repeats it adds none. A unit that was
     * refunded without restock, such as a broken one, stays sold when the rest of the order is restocked.
     */
    SortedMap<String, Integer> unitsBack() {
        Predicate<Refund> restocks = refund -> refund.restock() && refund.status() == Refund.Status.DONE;
        boolean all = oldestFirst.stream().anyMatch(restocks.and(refund -> refund.orderLines() == null));
        Map<String, Integer> named = units(restocks);
        Map<String, Integer> writtenOff = units(refund -> !refund.restock() && refund.status() != Refund.Status.FAILED);
        SortedMap<String, Integer> back = new TreeMap<>(order.restockedBySku());
        for (OrderLine line : order.lines()) {
            int units = all
                    ? line.quantity() - writtenOff.getOrDefault(line.sku(), 0)
                    : Math.min(line.quantity(), named.getOrDefault(line.sku(), 0));
            if (units > 0) {
                back.merge(line.sku(), units, Math::max);
            }
        }
        return back;
    }

    boolean allUnitsBack() {
        return unitsBack().equals(unitsBought());
    }

    /** A free order has no money to give back, so its units decide. */
    OrderStatus status() {
        boolean undone = order.total() == 0 ? allUnitsBack() : moneyNotBack() <= 0;
        return undone ? OrderStatus.REFUNDED : OrderStatus.PAID;
    }

    /**
     * The due refunds for which too little money or too few units are left. Say that a refund fails, is requested again,
     * and then succeeds after all. The second one is then no longer due.
     */
    List<Refund> noLongerDue() {
        long money = moneyNotBack();
        Map<String, Integer> left = unitsBought();
        units(refund -> refund.status() == Refund.Status.DONE)
                .forEach((sku, done) -> left.merge(sku, -done, Integer::sum));
        List<Refund> excess = new ArrayList<>();
        for (Refund refund : oldestFirst) {
            if (refund.status() != Refund.Status.DUE) {
                continue;
            }
            List<Refund.Line> lines = refund.lines();
            if (refund.amount() > money
                    || lines.stream().anyMatch(line -> line.quantity() > left.getOrDefault(line.sku(), 0))) {
                excess.add(refund);
            } else {
                money -= refund.amount();
                lines.forEach(line -> left.merge(line.sku(), -line.quantity(), Integer::sum));
            }
        }
        return excess;
    }

    private long moneyNotBack() {
        return order.total() - Refund.sum(oldestFirst, Refund.Status.DONE);
    }

    private Map<String, Integer> unitsBought() {
        return order.lines().stream()
                .collect(Collectors.toMap(OrderLine::sku, OrderLine::quantity, Integer::sum, HashMap::new));
    }

    /** The units that the lines of some of the refunds name, by SKU. */
    private Map<String, Integer> units(Predicate<Refund> which) {
        return oldestFirst.stream()
                .filter(which)
                .flatMap(refund -> refund.lines().stream())
                .collect(Collectors.toMap(Refund.Line::sku, Refund.Line::quantity, Integer::sum));
    }
}
