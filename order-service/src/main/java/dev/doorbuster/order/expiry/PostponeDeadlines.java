package dev.doorbuster.order.expiry;

import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.Transactions;
import java.time.Clock;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Nobody can pay while MySQL is away, so the deadlines of unpaid orders move on by the length of each outage. */
@Component
class PostponeDeadlines {
    private static final Logger log = LoggerFactory.getLogger(PostponeDeadlines.class);
    private static final long SHORTEST_OUTAGE_MS = 3000;

    private final Transactions transactions;
    private final Table table;
    private final OrderTable orders;
    private final Clock clock;
    private long reachedMs;

    PostponeDeadlines(Transactions transactions, Table table, OrderTable orders, Clock clock) {
        this.transactions = transactions;
        this.table = table;
        this.orders = orders;
        this.clock = clock;
    }

    /** Postpones the deadlines if there has been an outage, and returns the time up to which they may be enforced. */
    long catchUp() {
        long postponedUntilMs = table.untilMs();
        long nowMs = clock.millis();
        if (reachedMs != 0 && nowMs - Math.max(reachedMs, postponedUntilMs) > SHORTEST_OUTAGE_MS) {
            transactions.run(() -> postpone(nowMs));
        }
        reachedMs = clock.millis();
        return nowMs;
    }

    /** Every instance notices the outage, and only the first one postpones the deadlines. */
    private void postpone(long nowMs) {
        long fromMs = Math.max(reachedMs, table.lockUntilMs());
        if (nowMs - fromMs > SHORTEST_OUTAGE_MS) {
            int moved = orders.postponeDeadlines(fromMs, nowMs);
            table.setUntilMs(clock.millis());
            log.warn("MySQL was out of reach for {} ms; {} unpaid orders have that much longer", nowMs - fromMs, moved);
        }
    }

    @Mapper
    interface Table {
        @Select("SELECT until_ms FROM outage_credit WHERE id = 1")
        long untilMs();

        @Select("SELECT until_ms FROM outage_credit WHERE id = 1 FOR UPDATE")
        long lockUntilMs();

        @Update("UPDATE outage_credit SET until_ms = #{untilMs} WHERE id = 1")
        void setUntilMs(long untilMs);
    }
}
