package dev.doorbuster.order.writer;

import dev.doorbuster.common.ledger.Movement;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.StockLedger;
import dev.doorbuster.common.ledger.StockTable;
import dev.doorbuster.common.warmup.Exercise;
import dev.doorbuster.common.warmup.ScratchGate;
import java.time.Clock;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Warms up the writer and the payments on a made-up sale, in a transaction that is rolled back. */
@Component
record WarmUpWriter(
        TransactionTemplate transaction,
        StringRedisTemplate redis,
        SaleTable sales,
        StockTable stock,
        StockLedger ledger,
        OrderWriter writer,
        WarmUpPayments payments,
        Clock clock)
        implements Exercise {
    private static final int CLAIMS = 1000;

    @Override
    public int rounds() {
        return 12;
    }

    @Override
    public void round() {
        long nowMs = clock.millis();
        try (ScratchGate gate = new ScratchGate(redis, nowMs, 0, CLAIMS)) {
            String id = gate.saleId();
            transaction.executeWithoutResult(status -> {
                status.setRollbackOnly();
                sales.insert(
                        new Sale(0, id, null, 1, nowMs, nowMs + 60_000, 900, 0, false, "XXX", Sale.Phase.ACTIVE, 1));
                sales.insertEmptyItem(id, 0, new Product(0, id, "Warm-up", 100, null, null, null, false, true), 100);
                stock.insertEmpty(id);
                ledger.adjust(id, CLAIMS, "Warm-up");
                ledger.move(id, id, Movement.ALLOCATED, CLAIMS);
                writer.writeBatch(id);
                payments.run(gate);
            });
        }
    }
}
