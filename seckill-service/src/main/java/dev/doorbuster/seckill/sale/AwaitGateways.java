package dev.doorbuster.seckill.sale;

import dev.doorbuster.common.gate.Timing;
import dev.doorbuster.seckill.claim.GateState;
import dev.doorbuster.seckill.claim.ReadGate;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Delays the answer to an admin's change until the gate has it and the gateways' older notices have expired. */
@Component
record AwaitGateways(ReadGate gate) {
    void await(List<String> saleIds) throws InterruptedException {
        long waitMs = 0;
        for (String saleId : saleIds) {
            Optional<GateState> state = gate.syncedIfPossible(saleId);
            waitMs = Math.max(waitMs, state.map(GateState::holdMs).orElse(Timing.NOTICE_WAIT_MS));
            if (state.isEmpty()) {
                // Redis is away. The gates are synced when it is back.
                break;
            }
        }
        Thread.sleep(Math.min(waitMs, Timing.NOTICE_WAIT_MS));
    }

    /** Waits the longest time, because the gate does not know which gateways hold a notice that says "not started". */
    void awaitEarlierStart(String saleId) throws InterruptedException {
        await(List.of(saleId));
        Thread.sleep(Timing.NOTICE_WAIT_MS);
    }
}
