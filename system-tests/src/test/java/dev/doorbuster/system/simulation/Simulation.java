package dev.doorbuster.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.order.expiry.ExpirySteps;
import dev.doorbuster.order.writer.WriterSteps;
import dev.doorbuster.seckill.audit.AuditSteps;
import dev.doorbuster.seckill.claim.Verdict;
import dev.doorbuster.seckill.fallback.FallbackSteps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** One sale's life in random steps, audited after each; then everything heals, and the sale must finish cleanly. */
final class Simulation {

    private static final int STEPS = 120;

    private record Step(String name, Consumer<Instance> work) {}

    private final Schedule schedule;
    private final World world;
    private final Auditor auditor;
    private final Purchases purchases;
    private final Admin admin;
    private final Faults faults;
    /** Each as often as its weight. A name's %s stands for the seckill instance that is picked for the step. */
    private final List<Step> steps = new ArrayList<>();

    Simulation(Stores stores, long seed) {
        schedule = new Schedule(seed, this::anyStep);
        stores.reset(schedule::letOthersIn);
        world = new World(stores, schedule);
        auditor = new Auditor(world);
        purchases = new Purchases(world);
        admin = new Admin(world);
        faults = new Faults(world);
        Orders orders = new Orders(world);
        Refunds refunds = new Refunds(world);
        RuleComparison rules = new RuleComparison(world, purchases);

        add(60, "%s is asked", purchases::buy);
        add(10, "poll", any -> orders.poll());
        add(12, "cancel", any -> orders.cancel());
        add(8, "pay", any -> orders.pay());
        add(8, "refund", any -> refunds.requestAny());
        add(4, "report a refund", any -> refunds.reportAny());
        add(8, "write", any -> world.orderService.steps(WriterSteps::new).write());
        add(6, "expire", any -> world.orderService.steps(ExpirySteps::new).expire());
        add(8, "%s syncs or settles", faults::syncAndEnd);
        add(6, "%s rescues", faults::rescue);
        add(6, "%s beats", seckill -> seckill.steps(FallbackSteps::new).beat());
        add(4, "%s reads the running sales", Instance::readRunningSales);
        add(schedule.chance(50) ? 3 : 0, "%s changes the waiting lists", admin::changeWaitingLists);
        add(4, "%s audits", this::audit);
        add(10, "%s adjusts", admin::adjust);
        add(1, "%s pauses", seckill -> admin.setPaused(seckill, true));
        add(4, "%s resumes", seckill -> admin.setPaused(seckill, false));
        add(schedule.chance(25) ? 1 : 0, "%s ends the sale", admin::end);
        add(2, "%s rebuilds", seckill -> seckill.bean(GateSync.class).rebuild(world.saleId));
        add(3, "Redis is wiped", any -> faults.wipe());
        add(4, "Redis goes away", any -> faults.cutOff(world.instances(), true));
        add(2, "%s loses Redis", seckill -> faults.cutOff(List.of(seckill), true));
        add(2, "%s regains Redis", seckill -> faults.cutOff(List.of(seckill), false));
        add(9, "Redis is back", any -> faults.cutOff(world.instances(), false));
        add(18, "alone: a grace passes", any -> faults.letGracePass());
        add(1, "alone: %s is killed", seckill -> faults.restart(seckill, true));
        add(1, "alone: %s is restarted", seckill -> faults.restart(seckill, false));
        add(14, "alone: %s compares the Lua and Java rules", seckill -> schedule.calmly(() -> rules.compare(seckill)));
    }

    /** Seeds differ in their mix of steps, which finds more than one even mix does. */
    private void add(int weight, String name, Consumer<Instance> work) {
        steps.addAll(Collections.nCopies(weight * schedule.between(1, 3), new Step(name, work)));
    }

    void run() {
        schedule.calmly(() -> {
            world.seckills.forEach(faults::start);
            admin.createAnySale(world.seckills.get(0));
        });
        for (int i = 0; i < STEPS; i++) {
            anyStep();
        }
        schedule.calmly(this::finish);
    }

    private void anyStep() {
        Step step = schedule.oneOf(steps);
        Instance seckill = schedule.oneOf(world.seckills);
        if (schedule.idle() || !step.name().startsWith("alone")) {
            world.holdHeartbeat();
            schedule.step(
                    step.name().replace("%s", seckill.name), () -> step.work().accept(seckill));
            auditor.check();
        }
    }

    /** Nothing here corrupts a gate, so a repair would be a false alarm. */
    private void audit(Instance seckill) {
        seckill.steps(AuditSteps::new).auditGates();
        assertThat(seckill.count("doorbuster.gate.repairs"))
                .as("repairs of the gate")
                .isZero();
        assertThat(seckill.steps(AuditSteps::new).isBalanced(world.saleId))
                .as("the audit is balanced")
                .isTrue();
    }

    private void finish() {
        schedule.note("all heals");
        Instance seckill = world.seckills.get(0);
        faults.cutOff(world.instances(), false);
        faults.letGracePass();
        Verdict late = purchases
                .send(seckill, List.of(purchases.purchase("latecomer", world.anySku(), 1)))
                .get(0);
        assertThat(late.refusal())
                .as("the refusal of a buyer after all has healed")
                .isNotEqualTo(Refusal.RECOVERING);
        admin.end(seckill);
        world.orderService.steps(WriterSteps::new).write();
        faults.letGracePass();
        auditor.check();
        Snapshot last = world.look();
        assertThat(last.phase()).isEqualTo("SETTLED");
        assertThat(last.pending()).as("pending claims").isEmpty();
        assertThat(last.claims().keySet()).as("stored orders").containsAll(world.acknowledged.keySet());
        assertThat(world.acknowledged.keySet()).as("remembered claims").noneMatch(world::remembered);
    }

    Set<String> seen() {
        return world.seen;
    }

    /** Without the sale's id, which differs from run to run. */
    String trace() {
        return schedule.trace().replace(world.saleId + "-", "");
    }
}
