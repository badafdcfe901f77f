package dev.doorbuster.seckill.fallback;

import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.common.gate.Timing;
import dev.doorbuster.common.ledger.Claim;
import dev.doorbuster.common.ledger.HeartbeatTable;
import dev.doorbuster.common.ledger.OrderIntake;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.sync.GateSync;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.annotation.PreDestroy;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Stores the remembered claims that the gate no longer confirms, even while the order writer is paused. */
@Component
class RescueClaims {
    private static final int PAGE = 1000;
    private static final RedisScript<List<String>> CONFIRM = GateScripts.load("confirm");

    private final FaultLog faults = new FaultLog(RescueClaims.class);
    private final RememberedClaims remembered;
    private final StringRedisTemplate redis;
    private final Transactions transactions;
    private final SaleTable sales;
    private final OrderIntake intake;
    private final HeartbeatTable heartbeats;
    private final GateSync gateSync;
    private final Counter rescued;

    RescueClaims(
            RememberedClaims remembered,
            StringRedisTemplate redis,
            Transactions transactions,
            SaleTable sales,
            OrderIntake intake,
            HeartbeatTable heartbeats,
            GateSync gateSync,
            MeterRegistry metrics) {
        this.remembered = remembered;
        this.redis = redis;
        this.transactions = transactions;
        this.sales = sales;
        this.intake = intake;
        this.heartbeats = heartbeats;
        this.gateSync = gateSync;
        this.rescued = metrics.counter("doorbuster.claims.rescued");
    }

    @Scheduled(fixedDelay = Timing.HEARTBEAT_MS)
    void check() {
        drain(this::states);
    }

    /** An instance that stops stores all its claims, because no other instance remembers them. */
    @PreDestroy
    void storeAll() {
        drain((saleId, page) -> "L".repeat(page.size()));
    }

    private void drain(BiFunction<String, List<Claim>, String> states) {
        for (String saleId : remembered.sales()) {
            try {
                while (drainPage(saleId, states)) {}
            } catch (RuntimeException e) {
                faults.warn("Could not store the remembered claims of sale " + saleId, e);
            }
        }
    }

    /** Returns true if the next page is worth checking. It rarely is while most of this one is still queued. */
    private boolean drainPage(String saleId, BiFunction<String, List<Claim>, String> ask) {
        List<Claim> page = remembered.oldest(saleId, PAGE);
        String states = ask.apply(saleId, page);
        List<Claim> lost = having('L', page, states);
        // The ledger may not have the sale: it is a warm-up's, or younger than the backup that was restored.
        if (!lost.isEmpty() && sales.find(saleId) != null) {
            transactions.run(() -> store(saleId, lost));
            rescued.increment(lost.size());
            gateSync.syncIfPossible(saleId);
        }
        List<Claim> stored = having('S', page, states);
        remembered.forget(saleId, lost);
        remembered.forget(saleId, stored);
        return page.size() == PAGE && lost.size() + stored.size() > PAGE / 2;
    }

    private String states(String saleId, List<Claim> page) {
        try {
            return redis.execute(
                            CONFIRM,
                            GateScripts.keys(saleId),
                            page.stream().map(Claim::id).toArray())
                    .get(0);
        } catch (DataAccessException redisAway) {
            return "L".repeat(page.size());
        }
    }

    private void store(String saleId, List<Claim> claims) {
        // A buyer may leave the SKU out only where the sale has one item.
        String onlySku = sales.items(saleId).get(0).sku();
        intake.store(
                saleId,
                claims.stream()
                        .map(claim -> claim.sku().isEmpty()
                                ? new Claim(claim.id(), claim.buyerId(), onlySku, claim.quantity(), claim.claimedMs())
                                : claim)
                        .toList());
        if (claims.size() == PAGE) {
            // More claims will follow. The heartbeat keeps others from selling their units meanwhile.
            heartbeats.beat(List.of(saleId));
        }
    }

    private static List<Claim> having(char state, List<Claim> page, String states) {
        return IntStream.range(0, page.size())
                .filter(i -> states.charAt(i) == state)
                .mapToObj(page::get)
                .toList();
    }
}
