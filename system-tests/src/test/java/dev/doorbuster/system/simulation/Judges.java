package dev.doorbuster.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.seckill.claim.Ask;
import dev.doorbuster.seckill.claim.Verdict;
import dev.doorbuster.seckill.fallback.LostGates;
import java.util.List;
import java.util.stream.Stream;

/** Puts the same asks to the ledger's judge and to the gate's script, in the same state, and expects the same verdicts. */
final class Judges {

    private final World world;
    private final Schedule schedule;
    private final Purchases purchases;

    Judges(World world, Purchases purchases) {
        this.world = world;
        this.schedule = world.schedule;
        this.purchases = purchases;
    }

    void compare(Instance seckill) {
        world.orderService.call("OrderWriter", "write");
        seckill.call("Heartbeat", "watch");
        seckill.bean(GateSync.class).sync(world.saleId);
        seckill.call("RescueClaims", "check");
        Snapshot state = world.look();
        boolean inGrace = state.gate().containsKey("graceUntil");
        // A settled sale has no grace in the ledger.
        if (!state.pending().isEmpty()
                || seckill.bean(LostGates.class).contains(world.saleId)
                || (inGrace && state.settled())) {
            return;
        }
        List<Ask> asks =
                Stream.generate(this::anyAsk).limit(schedule.between(1, 6)).toList();
        List<?> byLedger = world.stores.inTransaction(transaction -> {
            transaction.setRollbackOnly();
            world.setHeartbeat(inGrace);
            return (List<?>) seckill.call("SellFromLedger", "ask", world.saleId, asks, world.stores.nowMs.get() + 1);
        });
        List<Verdict> byGate = purchases.send(seckill, asks);
        for (int i = 0; i < asks.size(); i++) {
            Verdict ledger = (Verdict) byLedger.get(i);
            Verdict gate = byGate.get(i);
            // What the gate queues, the ledger stores at once.
            assertThat(ledger)
                    .as("the ledger's verdict on %s", asks.get(i))
                    .isEqualTo(gate.status().equals("QUEUED") ? new Verdict(null, ledger.status()) : gate);
        }
        world.seen.add("comparison");
    }

    private Ask anyAsk() {
        Ask ask = purchases.anyPurchase();
        return switch (schedule.between(1, 10)) {
            case 1, 2 -> new Ask(Ask.Kind.ENTRY, "", ask.buyerId(), "", 0);
            case 3 -> new Ask(Ask.Kind.REPLAY, ask.id(), ask.buyerId(), ask.sku(), ask.quantity());
            case 4 -> new Ask(Ask.Kind.WITHDRAW, world.saleId + "-w" + world.tick(), "", ask.sku(), ask.quantity());
            case 5 ->
                new Ask(ask.kind(), ask.id(), ask.buyerId(), schedule.oneOf(List.of("", "other")), ask.quantity());
            default -> ask;
        };
    }
}
