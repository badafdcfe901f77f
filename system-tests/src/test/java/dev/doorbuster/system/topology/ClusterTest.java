package dev.doorbuster.system.topology;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.gate.GateScripts;
import dev.doorbuster.system.harness.ExtraInstance;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.output.StatusOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Three masters, each with a replica. */
class ClusterTest extends RedisFailoverTest {
    private static final int MASTERS = 3;

    @Test
    void oneEvictingMasterStopsAStartOutsideDemoMode() throws IOException {
        RedisNode last = nodes.stream().filter(RedisNode::isMaster).toList().get(MASTERS - 1);
        last.ask(redis -> redis.configSet("maxmemory-policy", "volatile-ttl"));
        try (ExtraInstance gateway = ExtraInstance.gateway(settings -> settings.remove("DOORBUSTER_DEMO"))) {
            assertThat(gateway.awaitFailure())
                    .startsWith("The master " + last.server().address());
        } finally {
            last.ask(redis -> redis.configSet("maxmemory-policy", "noeviction"));
        }
    }

    @Test
    void afterARestoreTheGatesOnEveryMasterAreDropped() {
        try (RedisClusterClient client = RedisClusterClient.create("redis://:" + RedisNode.PASSWORD + "@"
                        + nodes.get(0).server().address());
                var connection = client.connect()) {
            var redis = connection.sync();
            String[] gates = IntStream.range(10, 40)
                    .mapToObj(i -> GateScripts.gateKey("s1234567890abc" + i))
                    .toArray(String[]::new);
            Stream.of(gates).forEach(gate -> redis.hset(gate, "version", "1"));

            // As docs/backup.md says for a restored disk; repeated, since the service may not know all masters yet.
            eventually(() -> {
                redis.set("doorbuster:ledger", "restored");
                assertThat(redis.exists(gates)).isZero();
            });

            eventually(() -> assertThat(redis.get("doorbuster:ledger")).containsOnlyDigits());
        }
    }

    @Override
    String plan(Path folder) throws IOException, InterruptedException {
        nodes = RedisNode.several(2 * MASTERS, folder, "cluster");
        return "redis-cluster://:" + RedisNode.PASSWORD + "@" + RedisNode.addresses(nodes.subList(0, MASTERS));
    }

    @Override
    void startServers() throws IOException {
        for (int i = 0; i < nodes.size(); i++) {
            RedisNode node = nodes.get(i);
            int busPort = ExtraInstance.freePort();
            node.startWithData("""
                    cluster-enabled yes
                    cluster-port %s
                    cluster-node-timeout 2000
                    cluster-require-full-coverage no
                    cluster-replica-validity-factor 0
                    """.formatted(busPort));
            long epoch = i + 1L;
            node.ask(redis -> redis.clusterSetConfigEpoch(epoch));
            if (i < MASTERS) {
                int[] slots = IntStream.range(
                                i * SlotHash.SLOT_COUNT / MASTERS, (i + 1) * SlotHash.SLOT_COUNT / MASTERS)
                        .toArray();
                node.ask(redis -> redis.clusterAddSlots(slots));
            }
            nodes.subList(0, i).forEach(earlier -> meet(earlier, node, busPort));
        }
        for (int i = 0; i < MASTERS; i++) {
            String master = nodes.get(i).ask(RedisCommands::clusterMyId);
            RedisNode replica = nodes.get(MASTERS + i);
            eventually(() ->
                    assertThat(replica.<String>ask(RedisCommands::clusterNodes)).contains(master));
            replica.ask(redis -> redis.clusterReplicate(master));
        }
    }

    @Override
    void assertReadyForAFailover() {
        assertThat(nodes).filteredOn(RedisNode::isReplicating).hasSize(MASTERS);
        for (RedisNode node : nodes) {
            assertThat(node.<String>ask(RedisCommands::clusterInfo))
                    .contains("cluster_state:ok", "cluster_slots_ok:" + SlotHash.SLOT_COUNT);
            assertThat(node.ask(RedisCommands::clusterNodes).lines())
                    .noneMatch(line -> line.contains("fail"))
                    .filteredOn(line -> line.contains("slave"))
                    .hasSize(MASTERS);
        }
    }

    /** Lettuce's own method cannot name a bus port. */
    private static void meet(RedisNode host, RedisNode newcomer, int busPort) {
        var arguments = new CommandArgs<>(StringCodec.UTF8)
                .add("MEET")
                .add(Server.HOST)
                .add(newcomer.server().port())
                .add(busPort);
        host.ask(redis -> redis.dispatch(CommandType.CLUSTER, new StatusOutput<>(StringCodec.UTF8), arguments));
    }
}
