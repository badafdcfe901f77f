package dev.doorbuster.seckill.outcome;

import dev.doorbuster.common.attempt.Stage;
import dev.doorbuster.common.gate.GateScripts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Moves the gateways' counts of refused attempts from Redis to MySQL, so a losing request costs no write. */
@Component
class RefusalCounts {
    private static final RedisScript<List<String>> TAKE =
            GateScripts.returningList(GateScripts.resource("gate/refusals.lua"));

    private final StringRedisTemplate redis;
    private final Table table;
    /** Taken from Redis and not yet in MySQL. */
    private final Map<String, Long> unstored = new HashMap<>();

    RefusalCounts(StringRedisTemplate redis, Table table) {
        this.redis = redis;
        this.table = table;
    }

    @Scheduled(fixedDelay = 1000)
    void store() {
        if (unstored.isEmpty()) {
            List<String> counts = redis.execute(TAKE, List.of(Stage.COUNTS));
            for (int i = 0; i < counts.size(); i += 2) {
                unstored.put(counts.get(i), Long.valueOf(counts.get(i + 1)));
            }
        }
        for (String field : List.copyOf(unstored.keySet())) {
            String[] saleAndStage = field.split(" ", 2);
            table.add(saleAndStage[0], saleAndStage[1], unstored.getOrDefault(field, 0L));
            unstored.remove(field);
        }
    }

    Map<Stage, Long> of(String saleId) {
        return table.of(saleId).stream().collect(Collectors.toMap(Count::stage, Count::attempts));
    }

    record Count(Stage stage, long attempts) {}

    @Mapper
    interface Table {
        /** Adds nothing for a sale that does not exist. */
        @Insert("""
                INSERT INTO sale_refusals (sale_id, stage, attempts) SELECT id, #{stage}, #{attempts} FROM sales WHERE id = #{saleId}
                ON DUPLICATE KEY UPDATE attempts = attempts + #{attempts}""")
        void add(String saleId, String stage, long attempts);

        @Select("SELECT stage, attempts FROM sale_refusals WHERE sale_id = #{saleId}")
        List<Count> of(String saleId);
    }
}
