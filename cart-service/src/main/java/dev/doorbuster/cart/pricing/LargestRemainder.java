package dev.doorbuster.cart.pricing;

import dev.doorbuster.cart.pricing.CartBalance.LineBalance;
import java.util.Arrays;

/**
 * Splits an amount over lines in proportion to what is left to pay on each: 1000 over three equal lines gives 334, 333
 * and 333. Pricing spends most of its time here.
 */
final class LargestRemainder {
    private static final int BUCKET_BITS = 6;

    private LargestRemainder() {}

    /** {@code total} is what is left on all the lines, and at least {@code amount}. Ties go to the earlier line. */
    static void takeOff(long amount, LineBalance[] items, long total) {
        double ratio = (double) amount / total;
        long[] remainders = new long[items.length];
        long unshared = amount;
        for (int i = 0; i < items.length; i++) {
            // amount * left can need 108 bits, so we estimate the share with a double. A line is below 2^50, so the
            // estimate is off by one at most. The remainder is small, so it is exact even if the products overflow.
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

    private static void takeOneOffLargest(int count, LineBalance[] items, long[] remainders, long total) {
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

    /** Puts the values into buckets by their leading bits, and sorts only the bucket that holds the nth largest. */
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
