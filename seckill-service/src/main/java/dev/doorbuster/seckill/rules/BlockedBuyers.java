package dev.doorbuster.seckill.rules;

import dev.doorbuster.common.attempt.Blocklist;
import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.runtime.SharedDocument;
import java.util.Set;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Applies the gateway's list of blocked buyers to direct calls, and to a ticket whose turn has come. */
@Component
public class BlockedBuyers {
    private final SharedDocument<Set<String>> buyers;

    BlockedBuyers(StringRedisTemplate redis) {
        this.buyers = new SharedDocument<>(
                redis,
                Blocklist.KEY,
                json -> Set.copyOf(
                        JsonMapper.shared().readValue(json, Blocklist.class).buyers()));
    }

    public boolean includes(String buyerId) {
        return buyers.now().contains(buyerId);
    }

    public void refuse(String buyerId) {
        if (includes(buyerId)) {
            throw Refusal.BLOCKED.problem().raise();
        }
    }

    /** A change to the list must apply within a second. */
    @Scheduled(fixedDelay = 500)
    public void follow() {
        buyers.follow();
    }
}
