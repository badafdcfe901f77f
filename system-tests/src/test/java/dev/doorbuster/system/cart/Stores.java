package dev.doorbuster.system.cart;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Cart;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.Redis;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks behind the API, for what it cannot show: whether MySQL has a cart. */
public final class Stores {

    private static final int SHARDS = 16;

    private Stores() {}

    /** Waits until MySQL has the cart's present version, and Redis knows that it has. */
    public static void awaitStored(Cart cart) {
        long version = cart.contents().version();
        eventually(() -> assertThat(
                        Mysql.jdbc().queryForList("SELECT version FROM carts WHERE owner = ?", Long.class, owner(cart)))
                .containsExactly(version));
        Redis.run(redis -> eventually(() ->
                assertThat(keys("dirty")).allMatch(dirty -> redis.zscore(dirty, owner(cart)) == null)));
    }

    public static void evict(Cart cart) {
        awaitStored(cart);
        Redis.run(redis -> assertThat(
                        keys("cart:" + owner(cart)).mapToLong(redis::del).sum())
                .as("hashes evicted")
                .isEqualTo(1));
    }

    /** The key of the cart's hash in Redis. */
    public static String key(Cart cart) {
        return "doorbuster:{cart-" + Math.floorMod(owner(cart).hashCode(), SHARDS) + "}:cart:" + owner(cart);
    }

    static String owner(Cart cart) {
        return "u:" + cart.owner().name();
    }

    private static Stream<String> keys(String name) {
        return IntStream.range(0, SHARDS).mapToObj(shard -> "doorbuster:{cart-" + shard + "}:" + name);
    }
}
