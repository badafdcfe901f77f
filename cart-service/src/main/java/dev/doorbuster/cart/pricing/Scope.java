package dev.doorbuster.cart.pricing;

import dev.doorbuster.cart.pricing.CartBalance.LineBalance;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The lines that a promotion covers, with what earlier promotions have left to pay on them. */
final class Scope {
    private final CartBalance balance;
    private final BitSet indexes;
    private final LineBalance[] items;
    private final long left;

    Scope(CartBalance balance, BitSet indexes) {
        this.balance = balance;
        this.indexes = indexes;
        this.items = balance.at(indexes);
        long sum = 0;
        for (LineBalance item : items) {
            sum += item.left();
        }
        this.left = sum;
    }

    CartBalance cart() {
        return balance;
    }

    long left() {
        return left;
    }

    int units() {
        int units = 0;
        for (LineBalance item : items) {
            units += item.quantity();
        }
        return units;
    }

    /** Sorted by what is left to pay on one unit, and then by SKU. */
    List<LineBalance> cheapestFirst() {
        List<LineBalance> sorted = new ArrayList<>(items.length);
        for (LineBalance item : balance.cheapestFirst()) {
            if (indexes.get(item.index())) {
                sorted.add(item);
            }
        }
        return sorted;
    }

    void takeOff(long amount) {
        LargestRemainder.takeOff(amount, items, left);
    }
}
