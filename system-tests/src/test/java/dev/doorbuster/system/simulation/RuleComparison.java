package dev.doorbuster.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.order.writer.WriterSteps;
import dev.doorbuster.seckill.claim.Ask;
import dev.doorbuster.seckill.claim.Verdict;
import dev.doorbuster.seckill.fallback.FallbackSteps;
import dev.doorbuster.seckill.fallback.LostGates;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Puts the same asks to the Java rules and to the gate's script, in the same state, and expects the same verdicts. */
final class RuleComparison {

    private final World world;
    private final Schedule schedule;
    private final Purchases purchases;

    RuleComparison(World world, Purchases purchases) {
        this.world = world;
        this.schedule = world.schedule;
        this.purchases = purchases;
    }

    void compare(Instance seckill) {
        compare(
                seckill,
                () -> Stream.generate(this::anyAsk)
                        .limit(schedule.between(1, 6))
                        .toList());
    }

    /** Does nothing unless the gate and the ledger can be brought into the same state. */
    void compare(Instance seckill, Supplier<List<Ask>> batch) {
        world.orderService.steps(WriterSteps::new).write();
        seckill.readRunningSales();
        seckill.steps(FallbackSteps::new).beat();
        seckill.bean(GateSync.class).sync(world.saleId);
        seckill.steps(FallbackSteps::new).rescue();
        Snapshot state = world.look();
        boolean inGrace = state.gate().containsKey("graceUntil");
        // A settled sale has no grace in the ledger.
        if (!state.pending().isEmpty()
                || seckill.bean(LostGates.class).contains(world.saleId)
                || (inGrace && state.settled())) {
            return;
        }
        List<Ask> asks = batch.get();
        List<Verdict> byLedger = world.stores.inTransaction(transaction -> {
            transaction.setRollbackOnly();
            world.setHeartbeat(inGrace);
            return seckill.steps(FallbackSteps::new).askLedger(world.saleId, asks, world.stores.nowMs.get() + 1);
        });
        List<Verdict> byGate = purchases.send(seckill, asks);
        for (int i = 0; i < asks.size(); i++) {
            Verdict ledger = byLedger.get(i);
            Verdict gate = byGate.get(i);
            // What the gate queues, the ledger stores at once.
            assertThat(ledger)
                    .as("the ledger's verdict on %s", asks.get(i))
                    .isEqualTo(
                            gate.status().equals("QUEUED") ? new Verdict(null, ledger.status(), gate.firstId()) : gate);
            noteCase(state, asks.get(i), gate);
        }
        world.seen.add("comparison");
    }

    private void noteCase(Snapshot state, Ask ask, Verdict verdict) {
        String answer = verdict.refusal() == null ? "yes" : verdict.refusal().name();
        world.seen.add("compared " + answer);
        if (verdict.firstId() != null) {
            world.seen.add("compared a retry from another household");
        }
        if (!ask.sku().isEmpty()
                && state.waitedFor().contains(ask.sku())
                && world.stocked.get(ask.sku()) > state.gone(ask.sku())) {
            world.seen.add("compared " + ask.kind() + " of a unit for the waiting list: " + answer);
        }
    }

    private Ask anyAsk() {
        Ask ask = purchases.anyPurchase();
        return switch (schedule.between(1, 12)) {
            case 1, 2 -> new Ask(Ask.Kind.ENTRY, "", ask.buyerId(), "", 0);
            case 3 -> new Ask(Ask.Kind.REPLAY, ask.id(), ask.buyerId(), ask.sku(), ask.quantity());
            case 4 -> new Ask(Ask.Kind.WITHDRAW, world.saleId + "-w" + world.tick(), "", ask.sku(), ask.quantity());
            case 5 ->
                new Ask(ask.kind(), ask.id(), ask.buyerId(), schedule.oneOf(List.of("", "other")), ask.quantity());
            case 6, 7 -> purchases.turn(ask);
            default -> ask;
        };
    }
}
