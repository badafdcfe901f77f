package dev.doorbuster.order.writer;

import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.common.ledger.Claim;
import dev.doorbuster.order.order.FindOrder;
import java.util.ArrayList;
import java.util.List;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

@Component
record PendingClaims(StringRedisTemplate redis, FindOrder polls) {
    private static final RedisScript<List<String>> PENDING = GateScripts.load("pending");

    List<Claim> oldest(String saleId, int limit) {
        List<String> fields;
        try {
            fields = redis.execute(PENDING, GateScripts.keys(saleId), Integer.toString(limit));
        } catch (DataAccessException redisAway) {
            // This tells the polls of the outage, also in an instance that gets no poll while it lasts.
            polls.gateWasAway();
            throw redisAway;
        }
        List<Claim> claims = new ArrayList<>();
        for (int i = 0; i < fields.size(); i += 5) {
            claims.add(new Claim(
                    fields.get(i),
                    fields.get(i + 1),
                    fields.get(i + 2),
                    Integer.parseInt(fields.get(i + 3)),
                    Long.parseLong(fields.get(i + 4))));
        }
        return claims;
    }
}
