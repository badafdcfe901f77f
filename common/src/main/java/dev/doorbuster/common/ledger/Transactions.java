package dev.doorbuster.common.ledger;

import java.util.Objects;
import java.util.function.Supplier;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Runs work in one READ COMMITTED transaction, again from the start if MySQL picks it as a deadlock's victim.
 *
 * <p>Lock in this order: idempotency key or writer switch; a sale, a cart's order or a cart's next checkout; stock by
 * SKU; promotions. A sale's heartbeat comes after the sale. A sale's lock guards its items and its orders'
 * statuses; an order's own row guards its address and its refunds.
 */
@Component
public class Transactions {
    private static final int ATTEMPTS = 5;
    private static final int ER_LOCK_DEADLOCK = 1213;

    private final TransactionTemplate template;
    private final TransactionTemplate snapshots;
    private final JdbcTemplate jdbc;

    Transactions(PlatformTransactionManager manager, JdbcTemplate jdbc) {
        this.jdbc = jdbc;
        this.template = new TransactionTemplate(manager);
        this.snapshots = new TransactionTemplate(manager);
        snapshots.setIsolationLevel(TransactionTemplate.ISOLATION_REPEATABLE_READ);
    }

    /** All queries of {@code read} see the ledger as it was at one moment, without locking it. */
    public <T> T inSnapshot(Supplier<T> read) {
        return Objects.requireNonNull(snapshots.execute(status -> read.get()));
    }

    public <T> T call(Supplier<T> work) {
        for (int attempt = 1; ; attempt++) {
            try {
                return Objects.requireNonNull(template.execute(status -> work.get()));
            } catch (ConcurrencyFailureException e) {
                boolean deadlock = e.getMostSpecificCause() instanceof java.sql.SQLException sql
                        && sql.getErrorCode() == ER_LOCK_DEADLOCK;
                if (!deadlock || attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /** How long a statement waits for a row's lock before it fails. */
    public enum LockWait {
        /** Five seconds, as {@code doorbuster-ledger.yaml} sets it. */
        USUAL,
        /** One second, for a batch of carts: one product that is locked must not hold up all the others. */
        BRIEF
    }

    public <T> T call(LockWait wait, Supplier<T> work) {
        return call(
                wait == LockWait.USUAL
                        ? work
                        : () -> {
                            jdbc.execute("SET @usual_wait = @@innodb_lock_wait_timeout, innodb_lock_wait_timeout = 1");
                            try {
                                return work.get();
                            } finally {
                                jdbc.execute("SET innodb_lock_wait_timeout = @usual_wait");
                            }
                        });
    }

    public void run(Runnable work) {
        call(() -> {
            work.run();
            return true;
        });
    }

    /** For guarded updates whose guard the caller has already checked under a lock. */
    public static void expectRows(int expected, int actual) {
        if (expected != actual) {
            throw new IllegalStateException("Expected to change " + expected + " rows, but found " + actual);
        }
    }
}
