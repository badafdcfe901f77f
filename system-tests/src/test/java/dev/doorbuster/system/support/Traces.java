package dev.doorbuster.system.support;

import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.Redis;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.ArrayList;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;

/** Looks for a text in every column of every table, and in the name and content of every Redis key. */
final class Traces {
    private Traces() {}

    /** The names of the tables and keys that have it. */
    static List<String> of(String text) {
        List<String> places = new ArrayList<>();
        JdbcTemplate jdbc = Mysql.jdbc();
        jdbc.query("""
                SELECT table_name, GROUP_CONCAT(CONCAT('CAST(`', column_name, '` AS BINARY)'))
                FROM information_schema.columns WHERE table_schema = DATABASE() GROUP BY table_name""", table -> {
            String count = "SELECT COUNT(*) FROM `%s` WHERE LOCATE(CAST(? AS BINARY), CONCAT_WS(' ', %s)) > 0"
                    .formatted(table.getString(1), table.getString(2));
            if (jdbc.queryForObject(count, Long.class, text) > 0) {
                places.add(table.getString(1));
            }
        });
        Redis.run(redis -> redis.keys("*").stream()
                .filter(key -> key.contains(text)
                        || String.valueOf(content(redis, key)).contains(text))
                .forEach(places::add));
        return places;
    }

    private static Object content(RedisCommands<String, String> redis, String key) {
        return switch (redis.type(key)) {
            case "string" -> redis.get(key);
            case "hash" -> redis.hgetall(key);
            case "list" -> redis.lrange(key, 0, -1);
            case "set" -> redis.smembers(key);
            case "zset" -> redis.zrange(key, 0, -1);
            case "none" -> "";
            default -> throw new IllegalStateException("Cannot read " + key);
        };
    }
}
