package dev.doorbuster.system.harness;

import dev.doorbuster.cli.stack.Stack;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.mysql.MySQLContainer;

/** Redis and MySQL: containers where a Docker engine answers, otherwise the native servers that {@code up} runs. */
final class Servers {
    private static final Map<String, GenericContainer<?>> CONTAINERS = new HashMap<>();
    private static final List<GenericContainer<?>> PAUSED = new ArrayList<>();

    private Servers() {}

    /** Returns false if there is no such container. It is paused, since a restart would change its port. */
    static boolean pause(String name) {
        GenericContainer<?> container = CONTAINERS.get(name);
        if (container != null) {
            container
                    .getDockerClient()
                    .pauseContainerCmd(container.getContainerId())
                    .exec();
            PAUSED.add(container);
        }
        return container != null;
    }

    static void resume() {
        PAUSED.forEach(container -> container
                .getDockerClient()
                .unpauseContainerCmd(container.getContainerId())
                .exec());
        PAUSED.clear();
    }

    /** Starts both and returns what the stack must be told to find them. Containers end with this JVM. */
    static Map<String, String> start(Stack stack) {
        if (dockerAnswers()) {
            return startContainers();
        }
        stack.startServers();
        return Map.of();
    }

    /** Testcontainers' own search is slow and loud when it fails, so it runs only where an engine is likely. */
    private static boolean dockerAnswers() {
        boolean likely = System.getenv("DOCKER_HOST") != null
                || Stream.of(
                                Path.of("/var/run/docker.sock"),
                                Path.of(System.getProperty("user.home"), ".docker/run/docker.sock"),
                                Path.of(System.getenv().getOrDefault("XDG_RUNTIME_DIR", "/run"), "docker.sock"))
                        .anyMatch(Files::isWritable);
        return likely && DockerClientFactory.instance().isDockerAvailable();
    }

    private static Map<String, String> startContainers() {
        String password = UUID.randomUUID().toString();
        GenericContainer<?> redis = new GenericContainer<>("redis:8");
        redis.withExposedPorts(6379)
                .withCommand("redis-server --appendonly yes --appendfsync always --requirepass " + password)
                .start();
        MySQLContainer mysql = new MySQLContainer("mysql:8.4")
                .withDatabaseName("doorbuster")
                .withUsername("root")
                .withPassword(password);
        mysql.start();
        CONTAINERS.putAll(Map.of("redis", redis, "mysql", mysql));
        return Map.of(
                "DOORBUSTER_REDIS_URL",
                        "redis://:%s@%s:%d".formatted(password, redis.getHost(), redis.getFirstMappedPort()),
                "DOORBUSTER_MYSQL_URL", mysql.getJdbcUrl(),
                "DOORBUSTER_MYSQL_USER", mysql.getUsername(),
                "DOORBUSTER_MYSQL_PASSWORD", password);
    }
}
