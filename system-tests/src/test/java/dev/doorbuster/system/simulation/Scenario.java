package dev.doorbuster.system.simulation;

import dev.doorbuster.order.writer.WriterSteps;
import dev.doorbuster.seckill.claim.Ask;
import dev.doorbuster.seckill.claim.Verdict;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** What the tests share whose steps are spelt out. The sale has one unit each of A and B. */
abstract class Scenario {

    final Schedule schedule = new Schedule(0, () -> {});
    final AtomicInteger mysqlReads = new AtomicInteger();
    final World world;
    final Instance seckill;
    final Purchases purchases;
    final Admin admin;
    final Faults faults;

    Scenario(Stores stores) {
        stores.reset(mysqlReads::incrementAndGet);
        world = new World(stores, schedule);
        seckill = world.seckills.get(0);
        purchases = new Purchases(world);
        admin = new Admin(world);
        faults = new Faults(world);
    }

    void play(Runnable steps) {
        world.prices.putAll(Map.of("A", 100L, "B", 100L));
        world.stocked.putAll(Map.of("A", 1L, "B", 1L));
        world.limit = 2;
        schedule.calmly(() -> {
            world.seckills.forEach(faults::start);
            admin.createSale(seckill, 0);
            world.seckills.forEach(Instance::readRunningSales);
            world.holdHeartbeat();
            steps.run();
            new Auditor(world).check();
        });
    }

    Verdict send(Ask ask) {
        return purchases.send(seckill, List.of(ask)).get(0);
    }

    void write() {
        world.orderService.steps(WriterSteps::new).write();
    }
}
