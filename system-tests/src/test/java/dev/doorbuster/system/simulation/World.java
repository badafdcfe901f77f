package dev.doorbuster.system.simulation;

import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.seckill.claim.Ask;
import dev.doorbuster.seckill.fallback.FallbackSteps;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Two seckill instances, an order instance and one sale, with what the shop and its buyers have been told. */
final class World {

    static final long UNITS_PER_PRODUCT = 1000;
    /** The servers' own clocks time the graces. Here each lasts until a step ends it, however slow the machine. */
    private static final String FAR_OFF_MS = "9000000000000";

    final Stores stores;
    final Schedule schedule;
    final List<Instance> seckills;
    final Instance orderService;

    String saleId = "";
    int limit;
    /** 0 for none. */
    int householdLimit;

    final SortedMap<String, Long> prices = new TreeMap<>();
    final Map<String, Long> stocked = new HashMap<>();
    /** The purchases that were answered with 202, by order id. */
    final Map<String, Ask> acknowledged = new LinkedHashMap<>();

    final Set<String> receivedPayments = new HashSet<>();
    /** What the run has come across, so that the test can tell that it has been everywhere. */
    final Set<String> seen = new HashSet<>();

    World(Stores stores, Schedule schedule) {
        this.stores = stores;
        this.schedule = schedule;
        this.seckills = List.of(instance("seckill-1"), instance("seckill-2"));
        this.orderService = instance("order");
    }

    private Instance instance(String name) {
        return new Instance(name, stores, new Wire(stores.connections, schedule, this::holdGateGrace));
    }

    List<Instance> instances() {
        return Stream.concat(seckills.stream(), Stream.of(orderService)).toList();
    }

    String anySku() {
        return schedule.oneOf(List.copyOf(prices.keySet()));
    }

    /** Claims of the same time are written in the order of their ids, and a withdrawal's differs from run to run. */
    long tick() {
        return stores.nowMs.incrementAndGet();
    }

    Snapshot look() {
        return Snapshot.of(stores, saleId);
    }

    boolean remembered(String orderId) {
        return seckills.stream()
                .flatMap(seckill -> seckill.steps(FallbackSteps::new).remembered(saleId).stream())
                .anyMatch(claim -> claim.id().equals(orderId));
    }

    void holdGateGrace() {
        if (stores.redis.opsForHash().hasKey(gateKey(), "graceUntil")) {
            stores.redis.opsForHash().put(gateKey(), "graceUntil", FAR_OFF_MS);
        }
    }

    void endGateGrace() {
        stores.redis.opsForHash().delete(gateKey(), "graceUntil");
    }

    void holdHeartbeat() {
        stores.sql.update("UPDATE gate_heartbeats SET beat_ms = " + FAR_OFF_MS + " WHERE beat_ms > 0");
    }

    void setHeartbeat(boolean fresh) {
        stores.sql.update("UPDATE gate_heartbeats SET beat_ms = " + (fresh ? FAR_OFF_MS : "0"));
    }

    private String gateKey() {
        return GateScripts.gateKey(saleId);
    }
}
