package dev.doorbuster.seckill.fallback;

import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.common.ledger.HeartbeatTable;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.sync.GateSync;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Records a heartbeat for each running sale whose gate answers, which keeps all instances from selling it from the
 * ledger. A lost gate is used again only after a heartbeat and then a sync, so it knows of everything sold meanwhile.
 */
@Component
class Heartbeat implements SmartInitializingSingleton {
    /** More than the grace, so that a sale whose gate was lost before its start opens on time. */
    private static final long LEAD_MS = 5000;

    private static final RedisScript<Boolean> PROBE =
            RedisScript.of(GateScripts.resource("gate/probe.lua"), Boolean.class);

    private final StringRedisTemplate redis;
    private final SaleTable sales;
    private final HeartbeatTable heartbeats;
    private final GateSync gateSync;
    private final LostGates lost;
    private final Clock clock;
    private final AtomicLong onLedger = new AtomicLong();
    private volatile boolean started;

    Heartbeat(
            StringRedisTemplate redis,
            SaleTable sales,
            HeartbeatTable heartbeats,
            GateSync gateSync,
            LostGates lost,
            Clock clock,
            MeterRegistry metrics) {
        this.redis = redis;
        this.sales = sales;
        this.heartbeats = heartbeats;
        this.gateSync = gateSync;
        this.lost = lost;
        this.clock = clock;
        metrics.gauge("doorbuster.sales.on.ledger", onLedger);
    }

    /** Before the first request: others may have been selling from the ledger. */
    @Override
    public void afterSingletonsInstantiated() {
        watch();
        started = true;
    }

    @Scheduled(fixedDelay = 250)
    void watch() {
        long nowMs = clock.millis();
        List<String> running =
                sales.running(nowMs + LEAD_MS).stream().map(Sale::id).sorted().toList();
        List<String> answering = running.stream().filter(this::answers).toList();
        if (!answering.isEmpty()) {
            heartbeats.beat(answering);
        }
        answering.stream().filter(saleId -> !started || lost.contains(saleId)).forEach(this::regain);
        onLedger.set(running.stream().filter(lost::contains).count());
    }

    /** A gate that Redis no longer has is rebuilt. */
    private boolean answers(String saleId) {
        try {
            if (!redis.execute(PROBE, GateScripts.keys(saleId))) {
                gateSync.syncIfPossible(saleId);
            }
            return true;
        } catch (DataAccessException e) {
            lost.add(saleId, e);
            return false;
        }
    }

    private void regain(String saleId) {
        try {
            gateSync.sync(saleId);
            lost.remove(saleId);
        } catch (DataAccessException | ProblemException e) {
            lost.add(saleId, e);
        }
    }
}
