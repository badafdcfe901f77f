package dev.doorbuster.seckill.fallback;

import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.common.gate.Timing;
import dev.doorbuster.common.jobs.RunningSales;
import dev.doorbuster.common.ledger.HeartbeatTable;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.sync.GateSync;
import io.micrometer.core.instrument.MeterRegistry;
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

    private static final RedisScript<Boolean> PROBE =
            RedisScript.of(GateScripts.resource("gate/probe.lua"), Boolean.class);

    private final StringRedisTemplate redis;
    private final HeartbeatTable heartbeats;
    private final GateSync gateSync;
    private final LostGates lost;
    private final AtomicLong onLedger = new AtomicLong();
    private final RunningSales running;
    private volatile boolean started;

    Heartbeat(
            StringRedisTemplate redis,
            HeartbeatTable heartbeats,
            GateSync gateSync,
            LostGates lost,
            MeterRegistry metrics,
            RunningSales running) {
        this.redis = redis;
        this.heartbeats = heartbeats;
        this.gateSync = gateSync;
        this.lost = lost;
        metrics.gauge("doorbuster.sales.on.ledger", onLedger);
        this.running = running;
    }

    /** Syncs every gate before the first request, because other instances may have sold from the ledger. */
    @Override
    public void afterSingletonsInstantiated() {
        running.read();
        beat();
        started = true;
    }

    @Scheduled(fixedDelay = Timing.HEARTBEAT_MS)
    void beat() {
        List<String> saleIds = running.last().startingWithin(Timing.BEFORE_START_MS).stream()
                .map(Sale::id)
                .sorted()
                .toList();
        List<String> answering = saleIds.stream().filter(this::answers).toList();
        if (!answering.isEmpty()) {
            heartbeats.beat(answering);
        }
        answering.stream().filter(saleId -> !started || lost.contains(saleId)).forEach(this::regain);
        onLedger.set(saleIds.stream().filter(lost::contains).count());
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
