package dev.doorbuster.order.statement;

import java.util.List;

/** Where the units and the money of carts' orders have gone. */
record CartStatement(
        String currency,
        boolean balanced,
        Orders orders,
        Units units,
        Statement.Money money,
        List<Statement.Money> otherCurrencies) {
    /** @param paid includes those that were refunded since */
    record Orders(long paid, long unpaid) {}

    /** @param sold without those that refunds have put back */
    record Units(long sold, long held) {}
}
