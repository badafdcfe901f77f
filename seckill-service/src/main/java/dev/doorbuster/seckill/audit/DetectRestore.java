package dev.doorbuster.seckill.audit;

import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.request.Ids;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.Cursor;
import org.springframework.data.redis.core.ScanOptions;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Drops all gates when MySQL has been restored from a backup, so that each is rebuilt. A sale's version cannot reveal a
 * restore, because the restored ledger uses the same numbers again. But loading a dump creates the tables anew, so
 * Redis remembers when the table of sales was created.
 */
@Component
class DetectRestore implements SmartInitializingSingleton {
    private static final Logger log = LoggerFactory.getLogger(DetectRestore.class);
    private static final String LEDGER = "doorbuster:ledger";

    private final FaultLog faults = new FaultLog(DetectRestore.class);
    private final StringRedisTemplate redis;
    private final Table table;
    private final SaleTable sales;

    DetectRestore(StringRedisTemplate redis, Table table, SaleTable sales) {
        this.redis = redis;
        this.table = table;
        this.sales = sales;
    }

    /** The first check runs before the service takes requests. */
    @Override
    public void afterSingletonsInstantiated() {
        check();
    }

    /** The new time goes to Redis last, so a check that is cut off is repeated. */
    @Scheduled(fixedDelay = 1000)
    void check() {
        try {
            String marked = redis.opsForValue().get(LEDGER);
            String created = table.createdSeconds();
            if (created != null && !created.equals(marked)) {
                if (marked != null) {
                    List<String> saleIds = salesWithAGate();
                    saleIds.forEach(this::dropGate);
                    log.warn(
                            "MySQL has been restored or replaced; the gates of {} sales are built anew",
                            saleIds.size());
                }
                redis.opsForValue().set(LEDGER, created);
            }
        } catch (DataAccessException e) {
            faults.warn("Cannot tell whether the gates belong to this ledger", e);
        }
    }

    private List<String> salesWithAGate() {
        ScanOptions gates = ScanOptions.scanOptions()
                .match(GateScripts.gateKey("*"))
                .count(1000)
                .build();
        try (Cursor<String> keys = redis.scan(gates)) {
            return keys.stream()
                    .map(key -> key.substring(key.indexOf('{') + 1, key.indexOf('}')))
                    .filter(Ids::isSale)
                    .distinct()
                    .toList();
        }
    }

    /** Queued claims are kept, unless their sale is younger than the backup. */
    private void dropGate(String saleId) {
        redis.unlink(sales.find(saleId) == null ? GateScripts.keys(saleId) : List.of(GateScripts.gateKey(saleId)));
    }

    @Mapper
    interface Table {
        @Select("""
                SELECT UNIX_TIMESTAMP(create_time) FROM information_schema.tables
                WHERE table_schema = DATABASE() AND table_name = 'sales'""")
        @Nullable
        String createdSeconds();
    }
}
