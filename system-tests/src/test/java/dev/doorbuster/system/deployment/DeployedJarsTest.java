package dev.doorbuster.system.deployment;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.doorbuster.cli.host.Executable;
import dev.doorbuster.cli.host.Program;
import dev.doorbuster.cli.stack.Stack;
import dev.doorbuster.system.harness.Packaged;
import dev.doorbuster.system.harness.Project;
import dev.doorbuster.system.harness.Relay;
import io.lettuce.core.RedisClient;
import io.lettuce.core.cluster.SlotHash;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

/**
 * Starts the jars as the Dockerfile does, in the environment that Compose or Helm renders, on stores of their own. Only
 * hosts, ports and passwords are this machine's.
 */
@Packaged
class DeployedJarsTest {
    /** Without a container, the heap would go by the whole machine's memory. */
    private static final String JAVA_OPTIONS = "-Xmx512m -XX:TieredStopAtLevel=1";

    /** The gateway last, so that it stops first. */
    private static final List<String> SERVICES = List.of("seckill", "order", "inventory", "cart", "gateway");

    private static final Map<String, Image> IMAGES = new HashMap<>();

    private static Stack stores;
    private static int mysqlPort;
    private static String mysqlPassword;
    private static URI broker;

    @TempDir
    Path folder;

    @BeforeAll
    static void buildImagesAndStartStores(@TempDir Path shared) throws Exception {
        for (String service : SERVICES) {
            IMAGES.put(service, Image.build(Project.ROOT, service, shared.resolve(service)));
        }
        stores = Stack.in(shared.resolve("stores"), Map.of(), System.out);
        Map<String, String> servers = stores.startServers(true);
        mysqlPort = stores.status().processes("mysql").get(0).port();
        mysqlPassword = servers.get("DOORBUSTER_MYSQL_PASSWORD");
        broker = URI.create(servers.get("DOORBUSTER_RABBITMQ_URL"));
    }

    @AfterAll
    static void stopStores() {
        if (stores != null) {
            stores.down();
        }
    }

    @Test
    void theComposeFileMakesAShop() throws Exception {
        Compose compose = Compose.copiedTo(folder);
        compose.add(
                ".env",
                "DOORBUSTER_MYSQL_PASSWORD=" + mysqlPassword,
                "DOORBUSTER_RABBITMQ_PASSWORD=" + broker.getUserInfo().replaceFirst(".*:", ""));
        compose.add(
                "settings.env",
                "DOORBUSTER_CURRENCY=EUR",
                "DOORBUSTER_WARM_UP_SECONDS=0",
                "JAVA_TOOL_OPTIONS=" + JAVA_OPTIONS);
        JsonNode services = compose.services();

        try (Loopback network = new Loopback("compose")) {
            network.lead("mysql:3306", mysqlPort);
            network.lead("rabbitmq:5672", broker.getPort());
            List<String> redis = Compose.words(services.requiredAt("/redis/command"));
            startRedis(network, "redis:6379", redis.subList(1, redis.size()));
            for (String name : SERVICES) {
                JsonNode service = services.required(name);
                Image image =
                        IMAGES.get(service.requiredAt("/build/args/SERVICE").asString());
                network.start(name, image, Compose.environment(service));
            }
            assertThat(network.isHealthy("gateway")).as("before it has started").isFalse();
            network.awaitHealthy();

            assertWorks(
                    new LiveShop(startNginx(network, services.required("nginx")), compose.variables()),
                    network.url("cart:8081"));
        }
    }

    @Test
    void theChartMakesAShopOnARedisCluster() throws Exception {
        Chart chart = Chart.rendered("defaults.javaOptions=" + JAVA_OPTIONS, "settings.DOORBUSTER_WARM_UP_SECONDS=0");
        Map<String, String> secret = Compose.copiedTo(folder).variables();
        String redisPassword = secret.get("DOORBUSTER_REDIS_PASSWORD");
        secret.put("DOORBUSTER_REDIS_URL", "redis-cluster://:" + redisPassword + "@redis.example:6379");
        secret.put("DOORBUSTER_MYSQL_PASSWORD", mysqlPassword);
        secret.put("DOORBUSTER_RABBITMQ_URL", broker.toString());
        AtomicInteger ended = new AtomicInteger();
        Relay.Pump counting = (from, to) -> {
            from.transferTo(to);
            ended.incrementAndGet();
        };

        try (Loopback network = new Loopback("helm");
                Relay inventory = new Relay(
                        URI.create("http://127.0.0.1:" + network.open("inventory:8080")), counting, Relay.UNTOUCHED)) {
            network.lead("db1.example:3306", mysqlPort);
            network.lead("db2.example:3306", mysqlPort);
            startClusterOfOne(network, "redis.example:6379", redisPassword);
            for (String name : SERVICES) {
                JsonNode port = chart.of("Service", name).requiredAt("/spec/ports/0");
                int pod = network.open(name + ":" + chart.port(name, port.required("targetPort")));
                network.lead(
                        "shop-" + name + ":" + port.required("port").asInt(),
                        name.equals("inventory") ? inventory.port() : pod);
                network.start(name, IMAGES.get(name), chart.environment(name, secret));
            }
            network.awaitHealthy();
            SERVICES.forEach(name -> assertProbesAndScrapePass(chart, name, network));

            URI gateway = network.url("shop-gateway:80");
            // Or no request would ever reach a new pod. Sooner than the 30 s after which an idle one is closed.
            eventually(Duration.ofSeconds(25), () -> {
                LiveShop.get(gateway, "/api/v1/products").is(200);
                assertThat(ended).as("connections that the gateway gave up").hasPositiveValue();
            });
            assertWorks(new LiveShop(gateway, secret), network.url("cart:8081"));
        }
    }

    private static void assertWorks(LiveShop shop, URI cartManagement) {
        shop.showsItsPagesButNoDemoSignInAndNoMetrics();
        shop.sellsThroughTheGateAndACartInEuros();
        // Carts would work without the broker, and so hide a wrong URL.
        eventually(() -> {
            shop.editsACart();
            assertThat(LiveShop.get(cartManagement, "/actuator/prometheus").body())
                    .containsPattern("doorbuster_cart_batches_total\\{.*way=\"published\".*} [1-9]");
        });
    }

    private static void assertProbesAndScrapePass(Chart chart, String service, Loopback network) {
        List<JsonNode> calls = new ArrayList<>();
        for (String probe : List.of("startupProbe", "livenessProbe", "readinessProbe")) {
            calls.add(chart.container(service).required(probe).required("httpGet"));
        }
        calls.add(chart.of("PodMonitor", "metrics").requiredAt("/spec/podMetricsEndpoints/0"));
        for (JsonNode call : calls) {
            URI pod = network.url(service + ":" + chart.port(service, call.required("port")));
            LiveShop.get(pod, call.required("path").asString()).is(200);
        }
    }

    private void startRedis(Loopback network, String address, List<String> options) throws Exception {
        List<String> arguments = new ArrayList<>(options);
        arguments.addAll(List.of("--bind", "127.0.0.1", "--port", String.valueOf(network.open(address))));
        network.start("redis", Tool.installed(Program.REDIS).command(arguments).directory(folder.toFile()));
    }

    private void startClusterOfOne(Loopback network, String address, String password) throws Exception {
        String options =
                "--requirepass %s --appendonly yes --cluster-enabled yes --cluster-announce-ip 127.0.0.1 --cluster-port %s"
                        .formatted(password, network.open("redis-bus:16379"));
        startRedis(network, address, List.of(options.split(" ", -1)));
        try (RedisClient client = RedisClient.create("redis://:" + password + "@" + network.mapped(address))) {
            eventually(() -> assertThatNoException().isThrownBy(client::connect));
            var redis = client.connect().sync();
            redis.clusterAddSlots(IntStream.range(0, SlotHash.SLOT_COUNT).toArray());
            eventually(() -> assertThat(redis.clusterInfo()).contains("cluster_state:ok"));
        }
    }

    /** By the container's own entry point, in a folder that holds what is mounted. */
    private URI startNginx(Loopback network, JsonNode container) throws Exception {
        Path home = Files.createDirectory(folder.resolve("nginx"));
        Path workdir = Path.of(container.required("working_dir").asString());
        for (JsonNode mount : container.required("volumes")) {
            Path target = workdir.relativize(Path.of(mount.required("target").asString()));
            FileSystemUtils.copyRecursively(Path.of(mount.required("source").asString()), home.resolve(target));
        }
        int port = container.requiredAt("/ports/0/target").asInt();
        String listen = "127.0.0.1:" + network.open("nginx:" + port);
        // As root, the workers would otherwise become nobody, who cannot enter the folder.
        String user = "root".equals(System.getProperty("user.name")) ? "user root; " : "";
        Executable nginx = Tool.installed(Program.NGINX);
        ProcessBuilder command = new ProcessBuilder(Compose.words(container.required("entrypoint")).stream()
                .map(word -> network.mapped(word)
                        .replace("0.0.0.0:" + port, listen)
                        .replace("daemon off;", user + "daemon off;"))
                .toList());
        command.environment().putAll(nginx.environment());
        command.environment().put("PATH", nginx.file().getParent() + ":" + System.getenv("PATH"));
        network.start("nginx", command.directory(home.toFile()));

        URI front = network.url("nginx:" + port);
        eventually(() -> assertThatNoException().isThrownBy(() -> LiveShop.get(front, "/api/v1/time")));
        assertThat(Files.readAllLines(home.resolve("nginx.conf")))
                .filteredOn(line -> line.matches(" *server \\d.*"))
                .singleElement()
                .asString()
                .contains(network.mapped("gateway:8080"));
        return front;
    }
}
