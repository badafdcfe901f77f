package dev.doorbuster.order.order;

import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Ids;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** Looks in the gate first, then in the ledger: a claim leaves the first only after it has reached the second. */
@Component
public class FindOrder {
    private static final RedisScript<List<String>> QUEUED = GateScripts.load("queued");

    private final StringRedisTemplate redis;
    private final OrderTable orders;

    FindOrder(StringRedisTemplate redis, OrderTable orders) {
        this.redis = redis;
        this.orders = orders;
    }

    /** Another buyer's order does not exist. */
    public Order of(Caller buyer, String orderId) {
        Order order = any(orderId);
        if (!order.buyerId().equals(buyer.id())) {
            throw Problem.notFound("order").raise();
        }
        return order;
    }

    /** The gate follows a commit by a moment. A poll can wait for that, but a change must not be refused meanwhile. */
    public Order storedIfPossible(Order seen) {
        return seen.status() == OrderStatus.QUEUED ? Objects.requireNonNullElse(orders.find(seen.id()), seen) : seen;
    }

    Order any(String orderId) {
        Optional<Order> queued;
        try {
            queued = Ids.saleOf(orderId).flatMap(saleId -> queued(saleId, orderId));
        } catch (DataAccessException redisAway) {
            // Without the gate, an order that is not stored may yet be queued: that is no 404.
            return Optional.ofNullable(orders.find(orderId)).orElseThrow(() -> redisAway);
        }
        return queued.or(() -> Optional.ofNullable(orders.find(orderId)))
                .orElseThrow(() -> Problem.notFound("order").raise());
    }

    private Optional<Order> queued(String saleId, String orderId) {
        List<String> claim = redis.execute(QUEUED, GateScripts.keys(saleId), orderId);
        if (claim.isEmpty() || Ids.isWithdrawal(orderId)) {
            return Optional.empty();
        }
        long claimedMs = Long.parseLong(claim.get(3));
        return Optional.of(new Order(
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
                claimedMs));
    }
}
