package dev.doorbuster.common.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.core.env.Environment;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.connection.RedisClusterConnection;
import org.springframework.data.redis.connection.RedisClusterNode;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Checks that Redis never evicts keys, since an evicted key is a lost claim or cart edit. Only the policy counts, not
 * {@code maxmemory}: that can be changed at any time, and some managed servers report 0 though they have a limit. It
 * asks with INFO, because managed servers often forbid CONFIG.
 */
@Component
class EvictionCheck implements InitializingBean {
    private static final Logger log = LoggerFactory.getLogger(EvictionCheck.class);
    private static final String SAFE = "noeviction";

    private final RedisConnections redis;
    private final boolean demo;
    private final Set<String> warned = ConcurrentHashMap.newKeySet();

    EvictionCheck(RedisConnections redis, Environment environment) {
        this.redis = redis;
        this.demo = Launch.isDemo(environment);
    }

    @Override
    public void afterPropertiesSet() {
        List<String> complaints = demo ? List.of() : complaints();
        if (!complaints.isEmpty()) {
            throw new IllegalArgumentException(String.join("\n", complaints));
        }
    }

    /** After the start it only warns. Stopping in the middle of a sale would do more harm than the policy. */
    @Scheduled(fixedDelay = 5000)
    void warnOnce() {
        complaints().stream().filter(warned::add).forEach(log::warn);
    }

    /** A server that does not answer causes no complaint. */
    private List<String> complaints() {
        List<String> complaints = new ArrayList<>();
        try (RedisConnection connection = redis.getConnection()) {
            if (connection instanceof RedisClusterConnection cluster) {
                for (RedisClusterNode node : cluster.clusterGetNodes()) {
                    if (node.isMaster()) {
                        complaint(
                                        "The master " + node.asString(),
                                        () -> cluster.serverCommands().info(node, "memory"))
                                .ifPresent(complaints::add);
                    }
                }
            } else {
                complaint("The Redis", () -> connection.serverCommands().info("memory"))
                        .ifPresent(complaints::add);
            }
        } catch (DataAccessException away) {
            log.debug("Redis cannot be asked for its policy", away);
        }
        return complaints;
    }

    private static Optional<String> complaint(String server, Supplier<Properties> info) {
        try {
            return Optional.of(info.get().getProperty("maxmemory_policy", SAFE))
                    .filter(policy -> !policy.equals(SAFE))
                    .map(policy -> server + " in " + RedisUrl.VARIABLE + " may evict claims and carts: its policy is "
                            + policy + ". Set maxmemory-policy to " + SAFE + " on that server.");
        } catch (DataAccessException away) {
            return Optional.empty();
        }
    }
}
