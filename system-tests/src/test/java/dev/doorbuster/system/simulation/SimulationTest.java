package dev.doorbuster.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.doorbuster.cli.stack.Stack;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/**
 * Runs the services' real classes, scripts and SQL on one thread, in an order that a seed decides. Steps come between
 * the reads, transactions and Redis commands of others. {@code -Dsimulation.seeds=500} runs more seeds, and
 * {@code -Dsimulation.seed=17} that one alone.
 */
class SimulationTest {

    private static final List<String> CASES = List.of(
            "QUEUED",
            "PAID",
            "CANCELLED",
            "EXPIRED",
            "WITHDRAWN",
            "refund",
            "REFUNDED",
            "partly restocked",
            "bounce",
            "rescue",
            "comparison",
            "compared HOUSEHOLD_LIMIT_REACHED",
            "kept for the waiting list",
            "payments in one batch",
            "cancellations in one batch",
            "SOLD_OUT",
            "LIMIT_REACHED",
            "MISMATCH",
            "PAUSED",
            "ENDED",
            "RECOVERING",
            "RECOVERING without Redis",
            "PENDING_PAYMENT without Redis",
            "SOLD_OUT without Redis");

    private static final Logger SERVICES_LOG = (Logger) LoggerFactory.getLogger("dev.doorbuster");

    @TempDir
    static Path data;

    private static Stack servers;
    private static Stores stores;
    private static Level usualLevel;

    @BeforeAll
    static void startStores() throws IOException {

        Map<String, String> environment = new HashMap<>(System.getenv());
        // A developer's own settings could name servers whose data must not be wiped.
        environment.keySet().removeIf(name -> name.matches("DOORBUSTER_(REDIS|MYSQL|RABBIT).*"));
        // The Redis is the simulation's own, because it is wiped. In MySQL, a database of its own is enough.
        Map<String, String> variables = new HashMap<>(TestStack.settings());
        variables.keySet().removeIf(name -> !name.startsWith("DOORBUSTER_MYSQL_"));
        variables.put("DOORBUSTER_MYSQL_URL", Mysql.urlOfNewDatabase("simulation"));
        environment.putAll(variables);
        servers = Stack.in(data, environment, System.out);
        variables.putAll(servers.startServers());
        stores = new Stores(variables);
        // Every planted fault would be logged.
        usualLevel = SERVICES_LOG.getLevel();
        SERVICES_LOG.setLevel(Level.OFF);
    }

    @AfterAll
    static void stopStores() {
        SERVICES_LOG.setLevel(usualLevel);
        try {
            if (stores != null) {
                stores.close();
            }
        } finally {
            servers.down();
        }
    }

    @Test
    void thePromisesHoldAfterEveryStepOfRandomInterleavings() {
        Long only = Long.getLong("simulation.seed");
        if (only != null) {
            System.out.println(run(only).trace());
            return;
        }
        Set<String> seen = new HashSet<>();
        long seeds = Long.getLong("simulation.seeds", 8);
        // A few more seeds run if the first ones have missed a case.
        for (long seed = 1; seed <= seeds || (seed <= seeds + 8 && !seen.containsAll(CASES)); seed++) {
            seen.addAll(run(seed).seen());
        }
        assertThat(seen).as("what the seeds came across").containsAll(CASES);
    }

    @Test
    void aSeedTakesTheSameStepsEveryTime() {
        assertThat(run(1).trace()).isEqualTo(run(1).trace());
    }

    @Nested
    class WhenRedisGoesAway extends RareInterleavings {
        WhenRedisGoesAway() {
            super(stores);
        }
    }

    @Nested
    class WhenMysqlReturns extends Deadlines {
        WhenMysqlReturns() {
            super(stores);
        }
    }

    @Nested
    class LuaAndJava extends RareRules {
        LuaAndJava() {
            super(stores);
        }
    }

    @Nested
    class BackgroundJobs extends Signals {
        BackgroundJobs() {
            super(stores);
        }
    }

    private static Simulation run(long seed) {
        Simulation simulation = new Simulation(stores, seed);
        try {
            simulation.run();
            return simulation;
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    "Seed %d failed; repeat it with -Dsimulation.seed=%d%n%s%n%s"
                            .formatted(seed, seed, simulation.trace(), e.getMessage()),
                    e);
        }
    }
}
