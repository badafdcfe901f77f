package dev.doorbuster.system.harness;

import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.function.Consumer;

/** The test stack's Redis, for planting faults. */
public final class Redis {
    private Redis() {}

    public static void run(Consumer<RedisCommands<String, String>> commands) {
        try (RedisClient client = RedisClient.create(TestStack.settings().get("DOORBUSTER_REDIS_URL"));
                var connection = client.connect()) {
            commands.accept(connection.sync());
        }
    }
}
