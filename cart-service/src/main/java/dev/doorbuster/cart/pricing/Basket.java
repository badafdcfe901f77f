package dev.doorbuster.cart.pricing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The lines during one pricing, with what is left to pay on each. They are in SKU order, which settles every tie. */
final class Basket {
    private static final Comparator<Item> BY_UNIT_COST = (a, b) -> {
        int byCost = Long.compare(a.left * b.quantity, b.left * a.quantity);
        return byCost != 0 ? byCost : Integer.compare(a.index, b.index);
    };

    private final Item[] items;
    private final Item[] byUnitCost;

    Basket(List<Line> lines) {
        items = new Item[lines.size()];
        List<Line> sorted = new ArrayList<>(lines);
        sorted.sort(Comparator.comparing(Line::sku));
        for (int i = 0; i < items.length; i++) {
            items[i] = new Item(i, sorted.get(i));
        }
        byUnitCost = items.clone();
    }

    Item[] items() {
        return items;
    }

    BitSet coveredBy(Promotion promotion) {
        BitSet indexes = new BitSet(items.length);
        for (Item item : items) {
            indexes.set(item.index, promotion.covers(item.line));
        }
        return indexes;
    }

    Item[] at(BitSet indexes) {
        int count = indexes.cardinality();
        if (count == items.length) {
            return items;
        }
        Item[] chosen = new Item[count];
        for (int i = 0, index = -1; i < count; i++) {
            index = indexes.nextSetBit(index + 1);
            chosen[i] = items[index];
        }
        return chosen;
    }

    /** Sorted in place: discounts disturb the order little, and sorting what is nearly sorted takes one pass. */
    Item[] cheapestFirst() {
        Arrays.sort(byUnitCost, BY_UNIT_COST);
        return byUnitCost;
    }

    Priced priced(List<Priced.Applied> applied, List<Priced.NotApplied> notApplied) {
        Map<String, Long> discounts = new HashMap<>();
        long subtotal = 0;
        long total = 0;
        for (Item item : items) {
            subtotal += item.full;
            total += item.left;
            if (item.left < item.full) {
                discounts.put(item.line.sku(), item.full - item.left);
            }
        }
        return new Priced(discounts, subtotal, subtotal - total, total, applied, notApplied);
    }

    static final class Item {
        private final int index;
        private final Line line;
        private final int quantity;
        private final long full;
        private long left;

        private Item(int index, Line line) {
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
