package dev.doorbuster.cart.pricing;

import dev.doorbuster.cart.pricing.Basket.Item;
import java.util.Arrays;

/** Splits an amount over lines in proportion to what is left on each. Most of a pricing's time is spent here. */
final class LargestRemainder {
    private static final int BUCKET_BITS = 6;

    private LargestRemainder() {}

    /** Of equal remainders, the earlier item's wins. The amount is at most {@code total}, the sum left on the items. */
    static void takeOff(long amount, Item[] items, long total) {
        double ratio = (double) amount / total;
        long[] remainders = new long[items.length];
        long unshared = amount;
        for (int i = 0; i < items.length; i++) {
            // amount * left can need 108 bits. But a line is below 2^50, so the estimate is off by one at most, and
            // the remainder is small enough to come out exact from products that wrap around.
            long left = items[i].left();
            long share = (long) (left * ratio);
            long remainder = amount * left - share * total;
            if (remainder < 0) {
                share--;
                remainder += total;
            } else if (remainder >= total) {
                share++;
                remainder -= total;
            }
            items[i].takeOff(share);
            unshared -= share;
            remainders[i] = remainder;
        }
        if (unshared > 0) {
            takeOneOffLargest((int) unshared, items, remainders, total);
        }
    }

    private static void takeOneOffLargest(int count, Item[] items, long[] remainders, long total) {
        long cutoff = nthLargest(count, remainders, total);
        long tied = count;
        for (int i = 0; i < items.length; i++) {
            long one = remainders[i] > cutoff ? 1 : 0;
            items[i].takeOff(one);
            tied -= one;
        }
        for (int i = 0; tied > 0; i++) {
            if (remainders[i] == cutoff) {
                items[i].takeOff(1);
                tied--;
            }
        }
    }

    /** Counts the values by their leading bits, so that only those in one bucket need sorting. */
    private static long nthLargest(int n, long[] values, long bound) {
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(bound) - BUCKET_BITS);
        int[] counts = new int[1 << BUCKET_BITS];
        for (long value : values) {
            counts[(int) (value >> shift)]++;
        }
        int bucket = counts.length - 1;
        int rank = n;
        while (counts[bucket] < rank) {
            rank -= counts[bucket--];
        }
        long[] close = new long[counts[bucket]];
        int found = 0;
        for (long value : values) {
            if (value >> shift == bucket) {
                close[found++] = value;
            }
        }
        Arrays.sort(close);
        return close[close.length - rank];
    }
}
