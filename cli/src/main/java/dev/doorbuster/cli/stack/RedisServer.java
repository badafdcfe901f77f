package dev.doorbuster.cli.stack;

import dev.doorbuster.cli.host.Executable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Redis as a sale needs it: every write on disk before it is answered, and nothing evicted. */
final class RedisServer {
    private RedisServer() {}

    static Map<String, String> variables(Slot slot, Secrets secrets) {
        return Map.of(
                Role.REDIS.urlVariable(),
                "redis://:%s@%s:%s".formatted(secrets.redisPassword(), Ports.HOST, slot.port()));
    }

    static ProcessBuilder command(Executable redis, Slot slot, DataFolder data) throws IOException {
        Path configuration = data.write("redis.conf", """
                bind %s
                port %s
                requirepass %s
                appendonly yes
                appendfsync always
                save ""
                maxmemory-policy noeviction
                """.formatted(
                        Ports.HOST, slot.port(), data.secrets().redisPassword()));
        return redis.command(List.of(configuration.toString()))
                .directory(data.folder("redis").toFile());
    }
}
