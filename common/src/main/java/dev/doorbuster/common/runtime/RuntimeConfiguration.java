package dev.doorbuster.common.runtime;

import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.request.StrictJson;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.resource.Delay;
import java.time.Clock;
import java.time.Duration;
import org.springframework.boot.data.redis.autoconfigure.ClientResourcesBuilderCustomizer;
import org.springframework.boot.data.redis.autoconfigure.LettuceClientOptionsBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import tools.jackson.databind.json.JsonMapper;

@Configuration(proxyBeanMethods = false)
@EnableScheduling
class RuntimeConfiguration {
    private static final int REDIS_COMMANDS_IN_FLIGHT = 10_000;

    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }

    @Bean
    JsonMapper jsonMapper() {
        return StrictJson.MAPPER;
    }

    /** Several threads, so that a slow loop does not hold up another. */
    @Bean
    ThreadPoolTaskScheduler taskScheduler() {
        FaultLog faults = new FaultLog(ThreadPoolTaskScheduler.class);
        ThreadPoolTaskScheduler scheduler = new ThreadPoolTaskScheduler();
        scheduler.setPoolSize(8);
        scheduler.setErrorHandler(fault -> faults.warn("A background task failed and will run again", fault));
        return scheduler;
    }

    /** Lettuce's defaults buffer without bound while Redis is away. */
    @Bean
    LettuceClientOptionsBuilderCustomizer failFastWithoutRedis() {
        return options -> options.disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
                .requestQueueSize(REDIS_COMMANDS_IN_FLIGHT);
    }

    /** The default back-off grows to 30 s, longer than a sale. */
    @Bean
    ClientResourcesBuilderCustomizer reconnectQuickly() {
        return resources -> resources.reconnectDelay(Delay.constant(Duration.ofMillis(250)));
    }
}
