package dev.doorbuster.order.buyer;

import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.common.ledger.EarlierOrder;
import dev.doorbuster.common.ledger.OrderIntake;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.sync.GateSync;
import java.time.Clock;
import java.util.List;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;

/** Refuses to erase a buyer while money may still move between them and the shop. */
@Component
record OpenBusiness(
        BuyerTable buyers,
        SaleTable sales,
        OrderIntake intake,
        GateSync gateSync,
        StringRedisTemplate redis,
        Clock clock) {

    /** A gate that is in sync counts more units for a buyer than the ledger only while a claim of theirs is queued. */
    void requireNoQueuedOrder(String buyerId) {
        for (Sale sale : sales.live(clock.millis())) {
            if (unitsAtGate(sale, buyerId) > 0
                    && gateSync.sync(sale.id())
                    && unitsAtGate(sale, buyerId) > unitsInLedger(sale, buyerId)) {
                throw refusal("An order in sale " + sale.id() + " is still being stored. Try again in a moment.");
            }
        }
    }

    void requireNoneInLedger(String buyerId) {
        String unpaid = buyers.anyUnpaidOrder(buyerId);
        if (unpaid != null) {
            throw refusal("Order " + unpaid + " is unpaid. Cancel it, or wait until it is paid or has expired.");
        }
        String owed = buyers.anyOrderWithRefundOwed(buyerId);
        if (owed != null) {
            throw refusal("A refund is due for order " + owed + ". Wait until it has been paid out.");
        }
    }

    private long unitsAtGate(Sale sale, String buyerId) {
        String units = redis.<String, String>opsForHash().get(GateScripts.buyersKey(sale.id()), buyerId);
        return units == null ? 0 : Long.parseLong(units);
    }

    private long unitsInLedger(Sale sale, String buyerId) {
        return intake.earlier(sale.id(), List.of(buyerId)).stream()
                .mapToLong(EarlierOrder::liveUnits)
                .sum();
    }

    private static ProblemException refusal(String detail) {
        return Problem.conflict("BUYER_HAS_OPEN_BUSINESS", detail).raise();
    }
}
