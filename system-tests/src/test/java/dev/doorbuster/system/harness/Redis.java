package dev.doorbuster.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.function.Consumer;

/** The test stack's Redis, for planting faults. */
public final class Redis {
    private Redis() {}

    /** Waits until the user's cart is no longer dirty and deletes it, so that the next read shows what MySQL has. */
    public static void evictOnceStored(String user) {
        String cart = "cart:u:" + user;
        run(redis -> {
            String hash = redis.keys("doorbuster:{cart-*}:" + cart).get(0);
            String dirty = hash.replace(cart, "dirty");
            Waiting.eventually(
                    () -> assertThat(redis.zscore(dirty, "u:" + user)).isNull());
            redis.del(hash);
        });
    }

    public static void run(Consumer<RedisCommands<String, String>> commands) {
        try (RedisClient client = RedisClient.create(TestStack.settings().get("DOORBUSTER_REDIS_URL"));
                var connection = client.connect()) {
            commands.accept(connection.sync());
        }
    }
}
