package dev.doorbuster.common.warmup;

import java.io.IOException;
import java.time.Clock;
import org.springframework.core.env.Environment;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;

/** Opens what a warm-up needs to buy from its own service. The caller closes it. */
@Component
public class ScratchSales {
    private final StringRedisTemplate redis;
    private final Environment environment;
    private final Clock clock;

    ScratchSales(StringRedisTemplate redis, Environment environment, Clock clock) {
        this.redis = redis;
        this.environment = environment;
        this.clock = clock;
    }

    public ScratchGate open(long startsInMs, int units) {
        return new ScratchGate(redis, clock.millis() + startsInMs, units, 1);
    }

    public OwnPort connect(int number) throws IOException {
        return new OwnPort(environment, number);
    }
}
