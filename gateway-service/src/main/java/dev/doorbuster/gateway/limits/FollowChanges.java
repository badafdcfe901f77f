package dev.doorbuster.gateway.limits;

import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Reads the limits and the block list from Redis, so that a change through another gateway applies within a second. */
@Component
record FollowChanges(LiveLimits limits, LiveBlocklist blocklist) {
    @Scheduled(fixedDelay = 500)
    void follow() {
        limits.follow();
        blocklist.follow();
    }
}
