package dev.doorbuster.seckill.outcome;

import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.common.ledger.OrderIntake;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.seckill.fallback.LostGates;
import dev.doorbuster.seckill.rules.Rules;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;

/**
 * Says whether a buyer or a household has all that a sale allows. It asks the gate, which also knows the claims that
 * are not yet orders, and the ledger, which also answers while Redis is away.
 */
@Component
record UsedLimits(StringRedisTemplate redis, LostGates lost, OrderIntake intake, OutcomeTable table) {

    boolean buyerHasAllUnits(Sale sale, String buyerId) {
        int stored = intake.unitsByBuyer(sale.id(), List.of(buyerId)).getOrDefault(buyerId, 0);
        return Math.max(stored, atGate(sale, GateScripts.buyersKey(sale.id()), buyerId)) >= sale.perBuyerLimit();
    }

    /** {@code household} is empty in a sale that has no households. */
    boolean householdHasAllUnits(Sale sale, String household) {
        if (household.isEmpty()) {
            return false;
        }
        String orderId = anOrderId(sale, household);
        return atGate(sale, GateScripts.householdsKey(sale.id()), household) >= sale.householdLimit()
                || !intake.households(sale, Stream.of(orderId)).allow(orderId, 1);
    }

    boolean householdHasAllTickets(Sale sale, Rules rules, String household) {
        Rules.Household terms = rules.household();
        Integer most = terms == null ? null : terms.tickets();
        return most != null && table.ticketsOf(Ids.household(anOrderId(sale, household))) >= most;
    }

    /** The ledger knows a household by the start of its orders' ids. */
    private static String anOrderId(Sale sale, String household) {
        return Ids.inHousehold(Ids.ticketOrder(sale.id(), household), household);
    }

    private long atGate(Sale sale, String key, String field) {
        try {
            String units = lost.contains(sale.id())
                    ? null
                    : redis.<String, String>opsForHash().get(key, field);
            return units == null ? 0 : Long.parseLong(units);
        } catch (DataAccessException redisAway) {
            return 0;
        }
    }
}
