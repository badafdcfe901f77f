package dev.doorbuster.common.sync;

import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleItem;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.StoredClaim;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.Ids;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/**
 * The only way from the ledger to the gate: it opens sales, returns units, pauses, tops up, and rebuilds after a loss.
 * Any instance may run it at any time.
 */
@Component
public class GateSync {
    private static final int PAGE = 1000;
    private static final int ATTEMPTS = 3;
    /** A settled sale's gate only serves late retries, and is rebuilt if one comes later still. */
    private static final Duration SETTLED_LIFE = Duration.ofHours(1);

    private static final RedisScript<List<String>> SYNC = GateScripts.load("sync");

    private final FaultLog faults = new FaultLog(GateSync.class);
    private final StringRedisTemplate redis;
    private final SaleTable sales;
    private final OrderTable orders;

    GateSync(StringRedisTemplate redis, SaleTable sales, OrderTable orders) {
        this.redis = redis;
        this.sales = sales;
        this.orders = orders;
    }

    /** Returns false if there is no such sale. */
    public boolean sync(String saleId) {
        return syncUnlessAt(saleId, Long.MAX_VALUE);
    }

    /** As {@link #sync}, but leaves a gate alone that has reached {@code version}. */
    public boolean syncUnlessAt(String saleId, long version) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            List<String> gate = redis.<String, String>opsForHash()
                    .multiGet(GateScripts.gateKey(saleId), List.of("epoch", "version"));
            long gateVersion = gate.get(1) == null ? 0 : Long.parseLong(gate.get(1));
            if (gateVersion >= version) {
                return true;
            }
            // The sale is read before its orders, so every order stamped up to its version has been committed.
            Sale sale = sales.find(saleId);
            if (sale == null) {
                return false;
            }
            if (gateVersion >= sale.version() || copy(sale, gate.get(0), gateVersion)) {
                return true;
            }
        }
        throw Problem.unavailable("The sale's gate").raise();
    }

    /** For a sale that has just been created: its gate cannot have lost anything, and needs no grace. */
    public void open(String saleId) {
        ifPossible(saleId, () -> {
            sync(saleId);
            redis.opsForHash().delete(GateScripts.gateKey(saleId), "graceUntil");
        });
    }

    /** Builds the gate anew from the ledger and its pending claims, which are kept. */
    public void rebuild(String saleId) {
        redis.delete(GateScripts.gateKey(saleId));
        sync(saleId);
    }

    /** Call this after a commit. A failure is only logged, because the seckill service syncs any gate that is behind. */
    public void syncIfPossible(String saleId) {
        ifPossible(saleId, () -> {
            // A refund months later must not bring a finished sale back into Redis.
            if (redis.hasKey(GateScripts.gateKey(saleId)) || isUnsettled(sales.find(saleId))) {
                sync(saleId);
            }
        });
    }

    private static boolean isUnsettled(@Nullable Sale sale) {
        return sale != null && sale.phase() != Sale.Phase.SETTLED;
    }

    private void ifPossible(String saleId, Runnable sync) {
        try {
            sync.run();
        } catch (DataAccessException | ProblemException e) {
            faults.warn("The gate of sale " + saleId + " is behind the ledger", e);
        }
    }

    /** Returns false if the gate was lost or replaced on the way. */
    private boolean copy(Sale sale, @Nullable String knownEpoch, long gateVersion) {
        String epoch = knownEpoch == null ? Ids.random("") : knownEpoch;
        boolean creates = knownEpoch == null;
        long afterVersion = gateVersion;
        long afterSeq = Long.MAX_VALUE;
        while (true) {
            List<StoredClaim> page = orders.claimsChangedAfter(sale.id(), afterVersion, afterSeq, PAGE);
            boolean last = page.size() < PAGE;
            List<String> args =
                    new ArrayList<>(List.of(epoch, creates ? "1" : "0", "" + gateVersion, "" + page.size()));
            page.forEach(claim -> addClaim(args, claim));
            if (last) {
                addSale(args, sale);
            }
            boolean applied = List.of("OK").equals(redis.execute(SYNC, GateScripts.keys(sale.id()), args.toArray()));
            if (last || !applied) {
                return applied;
            }
            afterVersion = page.get(PAGE - 1).saleVersion();
            afterSeq = page.get(PAGE - 1).seq();
            creates = false;
        }
    }

    private static void addClaim(List<String> args, StoredClaim claim) {
        Collections.addAll(args, claim.id(), claim.status(), "" + claim.saleVersion(), "" + claim.quantity());
        Collections.addAll(args, "" + claim.createdMs(), claim.sku(), claim.buyerId());
    }

    private void addSale(List<String> args, Sale sale) {
        long lifeMs = sale.phase() == Sale.Phase.SETTLED ? SETTLED_LIFE.toMillis() : 0;
        List<SaleItem> items = sales.items(sale.id());
        Collections.addAll(args, "" + sale.version(), "" + lifeMs);
        Collections.addAll(args, "phase", sale.phase().name(), "limit", "" + sale.perBuyerLimit());
        Collections.addAll(args, "starts", "" + sale.startsMs(), "ends", "" + sale.endsMs());
        Collections.addAll(args, "currency", sale.currency(), "shippingFee", "" + sale.shippingFee());
        Collections.addAll(args, "householdLimit", "" + sale.householdLimit(), "lined", String.join(" ", sale.lined()));
        Collections.addAll(args, "rules", Objects.requireNonNullElse(sale.rules(), ""));
        Collections.addAll(args, "skus", items.stream().map(SaleItem::sku).collect(Collectors.joining(" ")));
        for (SaleItem item : items) {
            Collections.addAll(args, "stocked:" + item.sku(), "" + item.stocked());
            Collections.addAll(args, "price:" + item.sku(), "" + item.price());
        }
    }
}
