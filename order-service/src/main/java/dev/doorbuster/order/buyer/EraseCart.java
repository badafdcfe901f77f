package dev.doorbuster.order.buyer;

import dev.doorbuster.common.cart.Shard;
import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.common.ledger.ErasedBuyers;
import dev.doorbuster.common.ledger.Transactions;
import java.time.Clock;
import java.util.List;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Deletes a buyer's cart and checkouts from Redis and MySQL. A copy of the cart may be on its way to MySQL, even waiting
 * in the broker. So we first record its version, and the cart service then stores no copy up to that version.
 */
@Component
record EraseCart(
        StringRedisTemplate redis, ErasureTable erasures, Transactions transactions, JdbcTemplate jdbc, Clock clock) {
    private static final RedisScript<Long> ERASE = RedisScript.of(GateScripts.resource("cart/erase.lua"), Long.class);

    void of(String buyerId) {
        String owner = Shard.ACCOUNT + buyerId;
        Shard shard = Shard.of(owner);
        long version = redis.execute(ERASE, List.of(shard.cart(owner), shard.requests(owner), shard.dirty()), owner);
        // A version is a time, so the present time covers a cart that Redis has lost.
        erasures.refuseCartsUpTo(ErasedBuyers.hash(buyerId), Math.max(version, clock.millis()));
        // Deleting the cart's own row waits for a copy that is being stored, so it must come before the lines.
        transactions.run(() -> List.of("carts", "cart_items", "cart_checkouts")
                .forEach(table -> jdbc.update("DELETE FROM " + table + " WHERE owner = ?", owner)));
    }
}
