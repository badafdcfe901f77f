package dev.doorbuster.system.simulation;

import dev.doorbuster.order.expiry.ExpirySteps;
import dev.doorbuster.seckill.fallback.FallbackSteps;
import dev.doorbuster.seckill.sale.SaleSteps;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Faults, and the passing of time that heals them. */
final class Faults {

    private final World world;
    private final Schedule schedule;
    /** Acknowledged claims whose instance was killed before they were stored. */
    private final Set<String> orphans = new HashSet<>();

    Faults(World world) {
        this.world = world;
        this.schedule = world.schedule;
    }

    void cutOff(List<Instance> instances, boolean cut) {
        instances.forEach(instance -> instance.wire.cut = cut);
    }

    void wipe() {
        world.stores.wipeRedis();
        excuseOrphans();
    }

    void restart(Instance seckill, boolean killed) {
        if (!killed) {
            // Its web server has stopped by then, so it takes no more steps.
            schedule.calmly(seckill::shutDown);
        }
        seckill.forgetAll();
        if (killed) {
            world.acknowledged.keySet().stream()
                    .filter(id -> !world.remembered(id))
                    .forEach(orphans::add);
            excuseOrphans();
        }
        schedule.calmly(() -> start(seckill));
    }

    void start(Instance seckill) {
        seckill.steps(FallbackSteps::new).start();
    }

    /** The design's one assumption about time: within a grace, each instance gets a round of each of its loops done. */
    void letGracePass() {
        schedule.calmly(() -> {
            world.stores.nowMs.addAndGet(2000);
            // MySQL has been there all along.
            world.orderService.steps(ExpirySteps::new).reachMysql();
            world.setHeartbeat(false);
            world.seckills.forEach(Instance::readRunningSales);
            world.seckills.forEach(seckill -> seckill.steps(FallbackSteps::new).beat());
            world.holdHeartbeat();
            world.seckills.forEach(this::rescue);
            // The job leaves the sync of a new commit to its own instance until the next view.
            world.seckills.forEach(this::syncAndEnd);
            world.seckills.forEach(this::syncAndEnd);
            world.endGateGrace();
            if (world.seckills.stream().allMatch(seckill -> seckill.wire.cut)) {
                Snapshot now = world.look();
                world.acknowledged
                        .keySet()
                        .removeIf(id -> orphans.contains(id) && now.status(id).isEmpty());
                orphans.clear();
            }
        });
    }

    void rescue(Instance seckill) {
        seckill.steps(FallbackSteps::new).rescue();
        if (seckill.count("doorbuster.claims.rescued") > 0) {
            world.seen.add("rescue");
        }
    }

    void syncAndEnd(Instance seckill) {
        seckill.steps(SaleSteps::new).syncAndEnd();
    }

    /** The stated exception: a claim is not promised to survive the loss of both Redis and the instance that took it. */
    private void excuseOrphans() {
        Snapshot now = world.look();
        world.acknowledged
                .keySet()
                .removeIf(id -> orphans.contains(id)
                        && now.status(id).isEmpty()
                        && !now.pending().contains(id)
                        && !world.remembered(id));
    }
}
