package dev.doorbuster.order.order;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.batch.Outcomes;
import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.common.gate.Timing;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.jobs.SaleSignals;
import dev.doorbuster.common.ledger.HeartbeatTable;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Ids;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.springframework.context.event.EventListener;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** Looks in the gate first, then in the ledger: a claim leaves the first only after it has reached the second. */
@Component
public class FindOrder {
    private static final RedisScript<List<String>> QUEUED = GateScripts.load("queued");

    private static final int FIELDS_OF_A_CLAIM = 8;

    private final StringRedisTemplate redis;
    private final OrderTable orders;
    private final SaleTable sales;
    private final HeartbeatTable heartbeats;
    private final Clock clock;
    private volatile long doubtUntilMs;

    FindOrder(StringRedisTemplate redis, OrderTable orders, SaleTable sales, HeartbeatTable heartbeats, Clock clock) {
        this.redis = redis;
        this.orders = orders;
        this.sales = sales;
        this.heartbeats = heartbeats;
        this.clock = clock;
    }

    /** The gate may be out of date now. So for a while, polls also look in the ledger for a claim that it calls queued. */
    @EventListener(SaleSignals.Subscribed.class)
    public void gateWasAway() {
        doubtUntilMs = clock.millis() + Timing.POLL_DOUBT_MS;
    }

    /** Raises a 404 for another buyer's order. */
    public Order of(Caller buyer, String orderId) {
        return ownedBy(buyer, any(orderId));
    }

    static Order ownedBy(Caller buyer, Order order) {
        if (!order.buyerId().equals(buyer.id())) {
            throw Problem.notFound("order").raise();
        }
        return order;
    }

    /** The gate may still call an order queued just after its commit. A change must not be refused for that. */
    public Order storedIfPossible(Order seen) {
        return seen.status() == OrderStatus.QUEUED ? Objects.requireNonNullElse(orders.find(seen.id()), seen) : seen;
    }

    /** As {@link #storedIfPossible}, but an order that is still queued raises a 409. */
    Order stored(Order seen) {
        Order order = storedIfPossible(seen);
        if (order.status() == OrderStatus.QUEUED) {
            throw Problem.conflict("NOT_READY", "The order is still being stored. Try again in a moment.")
                    .raise();
        }
        return order;
    }

    public Order any(String orderId) {
        String saleId = gateOf(orderId);
        List<String> ids = List.of(orderId);
        return (saleId.equals(Ids.CART) ? inLedger(ids, Map.of(), () -> false) : ofSale(saleId, ids)).only();
    }

    /** For the orders of one sale, this takes one call of Redis and at most one query for those that are stored. */
    Outcomes<Order> inBatch(List<String> orderIds) {
        return Outcomes.of(orderIds).togetherBy(FindOrder::gateOf, ids -> {
            String saleId = gateOf(ids.get(0));
            return saleId.equals(Ids.CART) ? ofCarts(ids) : ofSale(saleId, ids);
        });
    }

    /** An order that is very long or missing is handed back, and the gateway asks for it by itself. */
    private Outcomes<Order> ofCarts(List<String> ids) {
        Map<String, Order> found = orders.findShort(ids);
        return Outcomes.of(ids).each(id -> Optional.ofNullable(found.get(id)).orElseThrow(Outcomes::sendAlone));
    }

    /** A withdrawal is a claim at the gate, but no order. */
    private static String gateOf(String orderId) {
        return Ids.isWithdrawal(orderId) ? Ids.CART : Ids.saleOrCart(orderId);
    }

    private Outcomes<Order> ofSale(String saleId, List<String> ids) {
        List<String> reply;
        try {
            reply = redis.execute(QUEUED, GateScripts.keys(saleId), ids.toArray());
        } catch (DataAccessException redisAway) {
            gateWasAway();
            return inLedger(ids, Map.of(), () -> heartbeats.inGrace(saleId) && mayHaveClaims(saleId));
        }
        Map<String, Order> queued = new HashMap<>();
        for (int i = 1; i < reply.size(); i += FIELDS_OF_A_CLAIM) {
            queued.put(reply.get(i), queued(saleId, reply.get(i), reply.subList(i + 1, i + FIELDS_OF_A_CLAIM)));
        }
        boolean unsure = !reply.get(0).isEmpty();
        return inLedger(ids, queued, () -> unsure && mayHaveClaims(saleId));
    }

    /** After a fault of Redis, a claim can be in neither place for a moment. That is no 404. */
    private Outcomes<Order> inLedger(List<String> ids, Map<String, Order> queued, BooleanSupplier mayBeOnItsWay) {
        boolean doubt = clock.millis() < doubtUntilMs;
        Map<String, Order> found = new HashMap<>(queued);
        found.putAll(orders.findAll(
                ids.stream().filter(id -> doubt || !queued.containsKey(id)).toList()));
        Problem missing = !found.keySet().containsAll(ids) && mayBeOnItsWay.getAsBoolean()
                ? Refusal.RECOVERING.problem()
                : Problem.notFound("order");
        return Outcomes.of(ids).each(id -> Optional.ofNullable(found.get(id)).orElseThrow(missing::raise));
    }

    private boolean mayHaveClaims(String saleId) {
        Sale sale = sales.find(saleId);
        return sale != null && sale.mayHaveClaimsAt(clock.millis());
    }

    private static Order queued(String saleId, String orderId, List<String> claim) {
        long claimedMs = Long.parseLong(claim.get(3));
        return new Order(
                0,
                orderId,
                saleId,
                claim.get(0),
                OrderStatus.QUEUED,
                null,
                claim.get(1),
                Integer.parseInt(claim.get(2)),
                Long.parseLong(claim.get(4)),
                Long.parseLong(claim.get(5)),
                claim.get(6),
                null,
                null,
                null,
                claimedMs,
                claimedMs);
    }
}
