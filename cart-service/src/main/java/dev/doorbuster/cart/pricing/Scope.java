package dev.doorbuster.cart.pricing;

import dev.doorbuster.cart.pricing.Basket.Item;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** What a promotion sees: the lines that it matches, as the promotions before it have left them. */
final class Scope {
    private final Basket basket;
    private final BitSet indexes;
    private final Item[] items;
    private final long left;

    Scope(Basket basket, BitSet indexes) {
        this.basket = basket;
        this.indexes = indexes;
        this.items = basket.at(indexes);
        long sum = 0;
        for (Item item : items) {
            sum += item.left();
        }
        this.left = sum;
    }

    long left() {
        return left;
    }

    int units() {
        int units = 0;
        for (Item item : items) {
            units += item.quantity();
        }
        return units;
    }

    /** By what is left to pay on one unit, ties to the smaller SKU. */
    List<Item> cheapestFirst() {
        List<Item> sorted = new ArrayList<>(items.length);
        for (Item item : basket.cheapestFirst()) {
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
