package dev.doorbuster.order.order;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.sync.GateSync;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/**
 * Payments and cancellations of one sale take turns at its row's lock. They wait here rather than in MySQL, where each
 * would hold a connection, and a busy sale would leave none for polls, the writer or other sales.
 */
@Component
public class SaleTurns {
    /** One has the lock and the next is ready for it. */
    private static final int AT_ONCE = 2;

    private static final long MAX_WAIT_SECONDS = 5;

    private final LoadingCache<String, Semaphore> turns =
            Caffeine.newBuilder().weakValues().build(saleId -> new Semaphore(AT_ONCE, true));
    private final Transactions transactions;
    private final SaleTable sales;
    private final GateSync gateSync;

    SaleTurns(Transactions transactions, SaleTable sales, GateSync gateSync) {
        this.transactions = transactions;
        this.sales = sales;
        this.gateSync = gateSync;
    }

    /** Runs the change in a transaction that has locked the sale, then tells the gate. */
    public void change(String saleId, Consumer<Sale> change) {
        Semaphore turn = turns.get(saleId);
        if (!await(turn)) {
            throw Problem.overloaded("Too many changes to this sale's orders are waiting.")
                    .raise();
        }
        try {
            transactions.run(() -> change.accept(sales.lock(saleId)));
        } finally {
            turn.release();
        }
        gateSync.syncIfPossible(saleId);
    }

    private static boolean await(Semaphore turn) {
        try {
            return turn.tryAcquire(MAX_WAIT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
