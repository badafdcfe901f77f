package dev.doorbuster.cart.pricing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is left to pay on each line while a cart is being priced. The lines are in SKU order, which settles ties. */
final class CartBalance {
    private static final Comparator<LineBalance> BY_UNIT_COST = (a, b) -> {
        int byCost = Long.compare(a.left * b.quantity, b.left * a.quantity);
        return byCost != 0 ? byCost : Integer.compare(a.index, b.index);
    };

    private final LineBalance[] items;
    private final LineBalance[] byUnitCost;

    private @Nullable Long shippingFee;

    /** @param shippingFee null while it is not known */
    CartBalance(List<Line> lines, @Nullable Long shippingFee) {
        this.shippingFee = shippingFee;
        items = new LineBalance[lines.size()];
        List<Line> sorted = new ArrayList<>(lines);
        sorted.sort(Comparator.comparing(Line::sku));
        for (int i = 0; i < items.length; i++) {
            items[i] = new LineBalance(i, sorted.get(i));
        }
        byUnitCost = items.clone();
    }

    @Nullable
    Long shippingFee() {
        return shippingFee;
    }

    void waiveShipping() {
        shippingFee = 0L;
    }

    LineBalance[] items() {
        return items;
    }

    LineBalance[] at(BitSet indexes) {
        int count = indexes.cardinality();
        if (count == items.length) {
            return items;
        }
        LineBalance[] chosen = new LineBalance[count];
        for (int i = 0, index = -1; i < count; i++) {
            index = indexes.nextSetBit(index + 1);
            chosen[i] = items[index];
        }
        return chosen;
    }

    /** Sorts the same array each time. Discounts change the order little, and a nearly sorted array sorts quickly. */
    LineBalance[] cheapestFirst() {
        Arrays.sort(byUnitCost, BY_UNIT_COST);
        return byUnitCost;
    }

    Priced priced(List<Priced.Applied> applied, List<Priced.NotApplied> notApplied) {
        Map<String, Long> discounts = new HashMap<>();
        long subtotal = 0;
        long total = 0;
        for (LineBalance item : items) {
            subtotal += item.full;
            total += item.left;
            if (item.left < item.full) {
                discounts.put(item.line.sku(), item.full - item.left);
            }
        }
        return new Priced(
                discounts,
                subtotal,
                subtotal - total,
                total,
                applied,
                notApplied,
                shippingFee == null ? 0 : shippingFee);
    }

    static final class LineBalance {
        private final int index;
        private final Line line;
        private final int quantity;
        private final long full;
        private long left;

        private LineBalance(int index, Line line) {
            this.index = index;
            this.line = line;
            this.quantity = line.quantity();
            this.full = line.unitPrice() * line.quantity();
            this.left = full;
        }

        int index() {
            return index;
        }

        Line line() {
            return line;
        }

        int quantity() {
            return quantity;
        }

        long left() {
            return left;
        }

        void takeOff(long amount) {
            left -= amount;
        }
    }
}
