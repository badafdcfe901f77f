package dev.doorbuster.system.topology;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.doorbuster.cli.host.Program;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/** A Redis server or Sentinel with a password. */
record RedisNode(Server server) {
    static final String PASSWORD = UUID.randomUUID().toString();
    private static final RedisClient CLIENT = RedisClient.create();

    static List<RedisNode> several(int count, Path parent, String name) throws IOException, InterruptedException {
        List<RedisNode> nodes = new ArrayList<>();
        while (nodes.size() < count) {
            nodes.add(new RedisNode(new Server(Program.REDIS, parent, name)));
        }
        return nodes;
    }

    static String addresses(List<RedisNode> nodes) {
        return String.join(
                ",", nodes.stream().map(node -> node.server.address()).toList());
    }

    void startWithData(String settings) throws IOException {
        start("""
                masterauth %s
                appendonly yes
                save ""
                repl-diskless-sync-delay 0
                """.formatted(PASSWORD) + settings);
    }

    void start(String settings, String... flags) throws IOException {
        Files.writeString(
                server.folder().resolve("redis.conf"), """
                bind %s
                port %s
                requirepass %s
                """.formatted(Server.HOST, server.port(), PASSWORD) + settings);
        restart(flags);
    }

    void restart(String... flags) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("./redis.conf"));
        arguments.addAll(List.of(flags));
        server.start(arguments);
        eventually(() -> assertThatNoException().isThrownBy(() -> ask(RedisCommands::ping)));
    }

    <T> T ask(Function<RedisCommands<String, String>, T> question) {
        RedisURI uri = RedisURI.Builder.redis(Server.HOST, server.port())
                .withPassword(PASSWORD.toCharArray())
                .withTimeout(Duration.ofSeconds(10))
                .build();
        try (var connection = CLIENT.connect(uri)) {
            return question.apply(connection.sync());
        }
    }

    /** A sentinel that changes a node's role also closes its connections, and the node then says nothing. */
    boolean says(String fact) {
        try {
            return ask(RedisCommands::info).contains(fact);
        } catch (RedisException closed) {
            return false;
        }
    }

    boolean isMaster() {
        return says("role:master");
    }

    boolean isReplicating() {
        return says("master_link_status:up");
    }
}
