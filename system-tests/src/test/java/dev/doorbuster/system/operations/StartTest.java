package dev.doorbuster.system.operations;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.harness.ExtraProcess;
import dev.doorbuster.system.harness.Packaged;
import dev.doorbuster.system.harness.Redis;
import dev.doorbuster.system.harness.Relay;
import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Packaged
class StartTest {
    private static final String EVICTS = "its policy is allkeys-lru. Set maxmemory-policy to noeviction";

    @AfterEach
    void stopEvicting() {
        setPolicy("noeviction");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gateway   | JWT_SECRET     |                                        | is not set. Set it to a random value
            seckill   | ENTRY_SECRET   |                                        | openssl rand -hex 32
            order     | WEBHOOK_SECRET |                                        | echo whsec_$(openssl rand -base64 32)
            order     | EVENTS_SECRET  | whsec_eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4 | is easy to guess
            inventory | JWT_SECRET     | 9f2c41d07be35a68                       | has fewer than 32 bytes
            cart      | JWT_SECRET     | changeme-before-going-live-2030-abc    | is easy to guess
            cart      | MYSQL_URL      |                                        | is not set
            gateway   | LOG_FORMAT     | yaml                                   | to json or text
            """)
    void aBadSettingStopsTheStartWithWhatToSet(String service, String name, String value, String advice)
            throws IOException {
        try (ExtraProcess instance = ExtraProcess.of(service, settings -> {
            settings.remove("DOORBUSTER_DEMO");
            settings.compute("DOORBUSTER_" + name, (variable, good) -> value);
        })) {
            String printed = instance.awaitFailure();

            assertThat(refusal(printed)).contains("DOORBUSTER_" + name, advice);
            assertThat(value != null && printed.contains(value))
                    .as("the value is in %s", printed)
                    .isFalse();
        }
    }

    @Test
    void anEvictingRedisStopsTheStart() throws IOException {
        setPolicy("allkeys-lru");
        try (ExtraProcess gateway = ExtraProcess.of("gateway", settings -> settings.remove("DOORBUSTER_DEMO"))) {
            assertThat(refusal(gateway.awaitFailure())).contains("DOORBUSTER_REDIS_URL", EVICTS);
        }
    }

    @Test
    void aDemoStartsWithAGuessableSecretAndAnEvictingRedis() throws IOException {
        setPolicy("allkeys-lru");
        try (ExtraProcess gateway =
                ExtraProcess.of("gateway", settings -> settings.put("DOORBUSTER_JWT_SECRET", "x".repeat(32)))) {
            gateway.awaitReady();
            eventually(() -> assertThat(gateway.log()).contains(EVICTS));
        }
    }

    @Test
    void aRedisThatIsAwayStopsNothingAndGetsOneWarningIfItTurnsOutToEvict() throws IOException {
        setPolicy("allkeys-lru");
        URI redis = URI.create(TestStack.settings().get("DOORBUSTER_REDIS_URL"));
        AtomicBoolean back = new AtomicBoolean();
        Relay.Pump hangsUpUntilBack = (from, to) -> {
            if (back.get()) {
                from.transferTo(to);
            }
        };
        try (Relay relay = new Relay(redis, hangsUpUntilBack, Relay.UNTOUCHED);
                ExtraProcess gateway = ExtraProcess.of("gateway", settings -> {
                    settings.remove("DOORBUSTER_DEMO");
                    settings.put("DOORBUSTER_LOG_FORMAT", "text");
                    settings.put(
                            "DOORBUSTER_REDIS_URL", "redis://" + redis.getUserInfo() + "@127.0.0.1:" + relay.port());
                })) {
            Caller admin = Caller.admin().at(gateway.awaitReady());
            admin.put("/admin/limits")
                    .header("X-Request-Id", "in-text")
                    .body("[]")
                    .send()
                    .is(400);
            back.set(true);
            eventually(() -> assertThat(gateway.log()).contains(EVICTS));

            // Another policy is news, and shows that there has been another round.
            setPolicy("volatile-lru");
            eventually(() -> assertThat(gateway.log()).contains("volatile-lru"));

            assertThat(gateway.log())
                    .containsOnlyOnce(EVICTS)
                    .containsPattern("(?m)^\\d{4}-.* INFO .*\\[in-text] doorbuster.admin")
                    .doesNotContain(redis.getUserInfo());
        }
    }

    /** The last line, with no stack trace before it. */
    private static String refusal(String printed) {
        assertThat(printed).doesNotContain("\tat ", "stack_trace");
        String last = printed.strip().lines().reduce("", (earlier, later) -> later);
        assertThat(last).startsWith("Cannot start: ");
        return last;
    }

    /** Without a {@code maxmemory}, nothing of the other tests is evicted. */
    private static void setPolicy(String policy) {
        Redis.run(redis -> redis.configSet("maxmemory-policy", policy));
    }
}
