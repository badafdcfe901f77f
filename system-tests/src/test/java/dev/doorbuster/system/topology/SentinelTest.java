package dev.doorbuster.system.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;

/** A master and its replica, watched by three Sentinels. */
class SentinelTest extends RedisFailoverTest {
    private List<RedisNode> sentinels = List.of();

    @Override
    String plan(Path folder) throws IOException, InterruptedException {
        nodes = RedisNode.several(2, folder, "watched");
        sentinels = RedisNode.several(3, folder, "sentinel");
        return "redis-sentinel://:%1$s@%2$s?sentinelPassword=%1$s#shop"
                .formatted(RedisNode.PASSWORD, RedisNode.addresses(sentinels));
    }

    @Override
    void startServers() throws IOException {
        String master = Server.HOST + " " + nodes.get(0).server().port();
        nodes.get(0).startWithData("");
        nodes.get(1).startWithData("replicaof " + master);
        for (RedisNode sentinel : sentinels) {
            sentinel.start("""
                    sentinel monitor shop %s 2
                    sentinel auth-pass shop %s
                    sentinel down-after-milliseconds shop 2000
                    sentinel failover-timeout shop 5000
                    """.formatted(master, RedisNode.PASSWORD), "--sentinel");
        }
    }

    @Override
    void assertReadyForAFailover() {
        assertThat(nodes).filteredOn(RedisNode::isReplicating).hasSize(1);
        String master = nodes.get(nodes.get(0).isMaster() ? 0 : 1).server().address();
        assertThat(sentinels)
                .allMatch(sentinel -> sentinel.says("status=ok,address=" + master + ",slaves=1,sentinels=3"));
    }

    @AfterAll
    void stopSentinels() {
        sentinels.forEach(sentinel -> sentinel.server().kill());
    }
}
