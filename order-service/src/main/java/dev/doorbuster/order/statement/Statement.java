package dev.doorbuster.order.statement;

import java.math.BigInteger;
import java.util.List;

/**
 * Where a sale's units and money have gone.
 *
 * @param closed the sale is settled and no order is unpaid; only refunds and late payments can still change it
 * @param otherCurrencies payments that came in a wrong currency, all of which go back
 */
record Statement(
        String saleId,
        String currency,
        boolean closed,
        boolean balanced,
        Units units,
        Money money,
        List<Money> otherCurrencies) {

    record Units(long quantity, long sold, long held, long remaining, long returned) {
        boolean addUp() {
            return quantity == sold + held + remaining + returned;
        }
    }

    /**
     * Each figure comes from another table than {@code received}, so the sum is a real check. A sum of amounts can exceed
     * a {@code long}.
     *
     * @param kept the totals of paid orders, less the refunds that admins have asked for and that have not failed
     * @param refundsDue includes a failed refund of a payment that paid nothing, since that money is still not the shop's
     */
    record Money(String currency, BigInteger received, BigInteger kept, BigInteger refunded, BigInteger refundsDue) {
        boolean addsUp() {
            return kept.signum() >= 0 && received.equals(kept.add(refunded).add(refundsDue));
        }

        Money plus(Money other) {
            return new Money(
                    currency,
                    received.add(other.received),
                    kept.add(other.kept),
                    refunded.add(other.refunded),
                    refundsDue.add(other.refundsDue));
        }
    }
}
