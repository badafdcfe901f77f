package dev.doorbuster.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.seckill.line.PlaceTable;
import dev.doorbuster.seckill.sale.SaleSteps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What the shop does with its sale. */
final class Admin {

    static final Caller ADMIN = new Caller("admin", true, true);

    record Adjustment(IdempotencyKey key, String sku, int delta) {}

    private final World world;
    private final Schedule schedule;
    private final List<Adjustment> adjustments = new ArrayList<>();
    private final Set<Adjustment> raised = new HashSet<>();

    Admin(World world) {
        this.world = world;
        this.schedule = world.schedule;
    }

    void createAnySale(Instance seckill) {
        for (String sku : List.of("A", "B", "C").subList(0, schedule.between(1, 3))) {
            world.prices.put(sku, schedule.chance(10) ? 0L : schedule.between(1, 999));
            world.stocked.put(sku, (long) schedule.between(2, 9));
        }
        world.limit = schedule.between(1, 4);
        world.householdLimit = schedule.chance(50) ? schedule.between(2, 4) : 0;
        createSale(seckill, schedule.chance(15) ? 1 : 0);
    }

    /** With the world's prices, units and limit. */
    void createSale(Instance seckill, int startsInSeconds) {
        List<Map<String, Object>> items = new ArrayList<>();
        world.prices.forEach((sku, price) -> {
            world.stores.sql.update(
                    "INSERT INTO products (sku, title, price, active, sale_only) VALUES (?, '', 1, 1, 0)", sku);
            world.stores.sql.update(
                    "INSERT INTO stock (sku, total, available) VALUES (?, ?, total)", sku, World.UNITS_PER_PRODUCT);
            items.add(Map.of("sku", sku, "price", price, "quantity", world.stocked.get(sku)));
        });
        Instant starts = Instant.ofEpochMilli(world.tick()).plusSeconds(startsInSeconds);
        Map<String, Object> sale = new TreeMap<>(Map.of(
                "items", items,
                "perBuyerLimit", world.limit,
                "startsAt", starts.toString(),
                "endsAt", starts.plusSeconds(schedule.between(15, 80)).toString(),
                "paymentWindowSeconds", schedule.between(1, 6)));
        if (world.householdLimit > 0) {
            sale.put("household", Map.of("claim", "phone", "limit", world.householdLimit));
        }
        schedule.note("limit %d, for a household %d, units %s, prices %s, start %s"
                .formatted(world.limit, world.householdLimit, world.stocked, world.prices, starts));
        world.saleId = seckill.steps(SaleSteps::new).create(ADMIN, new IdempotencyKey("sale"), sale);
    }

    void adjust(Instance seckill) {
        if (adjustments.isEmpty() || schedule.chance(60)) {
            int delta = schedule.between(1, 3) * (schedule.chance(50) ? 1 : -1);
            adjustments.add(new Adjustment(new IdempotencyKey("a" + adjustments.size()), world.anySku(), delta));
        }
        adjust(seckill, adjustments.get(adjustments.size() - 1));
    }

    void adjust(Instance seckill, Adjustment change) {
        schedule.note("%s: %+d of %s".formatted(change.key().value(), change.delta(), change.sku()));
        world.tick();
        String withdrawal = Ids.withdrawal(world.saleId, ADMIN.id(), change.key());
        try {
            seckill.steps(SaleSteps::new).adjust(world.saleId, ADMIN, change.key(), change.sku(), change.delta());
        } catch (ProblemException e) {
            if (e.problem().status() != 503) {
                assertThat(world.look().status(withdrawal))
                        .as("a refused withdrawal")
                        .isNotEqualTo("WITHDRAWN");
            }
            throw e;
        }
        if (change.delta() < 0) {
            assertThat(world.look().status(withdrawal))
                    .as("a confirmed withdrawal")
                    .isEqualTo("WITHDRAWN");
        } else if (raised.add(change)) {
            world.stocked.merge(change.sku(), (long) change.delta(), Long::sum);
        }
    }

    void setPaused(Instance seckill, boolean paused) {
        seckill.steps(SaleSteps::new).setPaused(world.saleId, paused);
    }

    void end(Instance seckill) {
        seckill.steps(SaleSteps::new).end(world.saleId);
    }

    /** As when the first buyer joins an item's waiting list, or the last one is served. */
    void changeWaitingLists(Instance seckill) {
        setWaitedFor(
                seckill,
                world.prices.keySet().stream()
                        .filter(sku -> schedule.chance(35))
                        .toList());
    }

    void setWaitedFor(Instance seckill, List<String> skus) {
        schedule.note("buyers wait for " + skus);
        SaleTable sales = seckill.bean(SaleTable.class);
        seckill.bean(Transactions.class).run(() -> {
            sales.advance(sales.lock(world.saleId));
            seckill.bean(PlaceTable.class).setLined(world.saleId, String.join(" ", skus));
        });
        seckill.bean(GateSync.class).syncIfPossible(world.saleId);
    }
}
