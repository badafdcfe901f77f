package dev.doorbuster.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cli.stack.Child;
import dev.doorbuster.cli.stack.PaymentProviders;
import dev.doorbuster.cli.stack.Stack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.springframework.util.FileSystemUtils;

/**
 * The shop that the tests talk to: a gateway and two instances of each other service, on one real Redis and one real
 * MySQL. It starts on first use, and stops when the JVM exits.
 *
 * <p>The services run inside the tests' JVM. Tests that are marked {@link Packaged} run in a JVM of their own, where the
 * services are the processes that {@code up} starts.
 *
 * <p>{@code -Ddoorbuster.data=DIR} uses the packaged stack in DIR instead, and leaves it running. Tests pause its writer,
 * and the slow ones kill its processes and wipe its Redis.
 */
public final class TestStack {
    private static final String GIVEN_DIR = System.getProperty("doorbuster.data", "");
    private static final boolean PACKAGED = Boolean.getBoolean("doorbuster.packaged") || !GIVEN_DIR.isEmpty();
    public static final List<String> SERVICES = List.of("gateway", "seckill", "order", "inventory", "cart");
    private static volatile Running standIn;
    private static int standIns;
    private static Running secondShop;

    private record Running(Stack stack, Map<String, String> environment, Services services) {}

    /** Initialized on first use. */
    private static final class Shared {
        static final Running RUNNING = startShared();
    }

    static {
        System.setProperty("doorbuster.home", Project.ROOT.toString());
    }

    private TestStack() {}

    /**
     * Until it is dismissed, the tests talk to a new, empty shop with these variables and one instance of each service.
     * Unless the variables name others, it has a Redis of its own and a database of its own on the shared MySQL.
     */
    public static void standIn(Map<String, String> variables) {
        String name = "stand_in_" + ++standIns;
        Map<String, String> environment = ownEnvironment();
        environment.put("DOORBUSTER_WARM_UP_SECONDS", "0");
        Shared.RUNNING.services().settings().forEach((variable, value) -> {
            if (variable.startsWith("DOORBUSTER_MYSQL_")) {
                environment.put(variable, value);
            }
        });
        environment.put("DOORBUSTER_MYSQL_URL", Mysql.urlOfNewDatabase(name));
        environment.putAll(variables);
        Stack stack = Stack.in(newDir(Project.LOGS.resolve(name)), environment, System.out);
        stack.startServers();
        standIn = new Running(stack, environment, new EmbeddedServices(stack, service -> 1));
        standIn.services().start();
    }

    public static void dismissStandIn() {
        if (standIn != null) {
            standIn.services().stopAll();
            standIn = null;
        }
    }

    /**
     * Until they leave it, the tests talk to a second shop that several suites share. It has servers of its own, two order
     * instances and one of each other service. The first visit starts it with these variables.
     */
    public static void visitSecondShop(Map<String, String> variables) {
        if (secondShop == null) {
            Map<String, String> environment = ownEnvironment();
            environment.put("DOORBUSTER_WARM_UP_SECONDS", "0");
            environment.putAll(variables);
            Stack stack = Stack.in(newDir(Project.LOGS.resolve("second_shop")), environment, System.out);
            stack.startServers();
            secondShop = new Running(
                    stack, environment, new EmbeddedServices(stack, service -> service.equals("order") ? 2 : 1));
        }
        secondShop.services().start();
        standIn = secondShop;
    }

    public static void leaveSecondShop() {
        standIn = null;
    }

    public static URI gateway() {
        return running().services().gateway();
    }

    public static Path dataDir() {
        return running().stack().folder();
    }

    /** The variables that every service gets. */
    public static Map<String, String> settings() {
        return running().services().settings();
    }

    /** The environment in which a command finds the same servers as this stack did. */
    public static Map<String, String> environment() {
        return running().environment();
    }

    /** The instances of a service, or the process of a server. A server that runs in a container is not listed. */
    public static List<Child> processes(String name) {
        return SERVICES.contains(name)
                ? running().services().instances(name)
                : running().stack().status().processes(name);
    }

    /** Where one instance of a service answers, past the gateway. */
    public static URI instance(String service, int index) {
        return URI.create("http://127.0.0.1:" + processes(service).get(index).port());
    }

    /** Kills the first process of that name. */
    public static void killOne(String name) {
        if (!Servers.pause(name)) {
            kill(name, 0);
        }
    }

    public static void kill(String name, int replica) {
        handle(name, replica).destroyForcibly();
        awaitEnd(name, replica);
    }

    /** Asks one instance of each service to stop, as a deployment would. */
    public static void stop(List<String> services, int replica) {
        for (String service : services) {
            if (SERVICES.contains(service)) {
                running().services().stop(service, replica);
            } else {
                handle(service, replica).destroy();
            }
        }
        services.forEach(service -> awaitEnd(service, replica));
    }

    public static void freeze(String server) throws IOException, InterruptedException {
        if (!Servers.pause(server)) {
            signal("STOP", server);
        }
    }

    public static void thaw(String server) throws IOException, InterruptedException {
        Servers.resume();
        if (!processes(server).isEmpty()) {
            signal("CONT", server);
        }
    }

    public static void restartWhatHasDied() {
        Servers.resume();
        running().services().start();
    }

    /** Restarts the cart and order services with or without a broker, and returns its URL if there is one. */
    public static Optional<String> useRabbitmq(boolean wanted) {
        running().services().useRabbitmq(wanted);
        return Optional.ofNullable(settings().get("DOORBUSTER_RABBITMQ_URL"));
    }

    private static ProcessHandle handle(String name, int replica) {
        assertThat(PACKAGED || !SERVICES.contains(name))
                .withFailMessage("Only a test that is marked @Packaged can kill a service")
                .isTrue();
        return ProcessHandle.of(processes(name).get(replica).pid()).orElseThrow();
    }

    private static void awaitEnd(String name, int replica) {
        Waiting.eventually(
                () -> assertThat(processes(name).get(replica).running()).isFalse());
    }

    private static void signal(String signal, String name) throws IOException, InterruptedException {
        Commands.run(
                Project.ROOT,
                List.of("bash", "-c", "kill -" + signal + " " + handle(name, 0).pid()));
    }

    private static Running running() {
        return standIn == null ? Shared.RUNNING : standIn;
    }

    private static Running startShared() {
        Map<String, String> environment = GIVEN_DIR.isEmpty() ? ownEnvironment() : new HashMap<>(System.getenv());
        // A developer's own keys would lead to a real provider.
        environment.keySet().removeIf(PaymentProviders::isSetting);
        environment.remove("DOORBUSTER_SMTP_URL");
        // One second is enough to run every part of the warm-up; the tests do not need speed.
        environment.put("DOORBUSTER_WARM_UP_SECONDS", PACKAGED ? "1" : "0");
        if (PACKAGED) {
            // These processes live too briefly to gain from the optimizing compiler, which would double each start.
            environment.putIfAbsent("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
        }
        Path dir = GIVEN_DIR.isEmpty() ? newDir(Project.LOGS) : Path.of(GIVEN_DIR);
        // A drill kills the stack's own servers.
        // So the packaged tests never use containers, and none has to be skipped.
        if (!PACKAGED) {
            environment.putAll(Servers.start(Stack.in(dir, environment, System.out)));
        }
        Stack stack = Stack.in(dir, environment, System.out);
        Services services = PACKAGED
                ? new PackagedServices(stack, GIVEN_DIR.isEmpty() ? OptionalInt.of(0) : OptionalInt.empty())
                : new EmbeddedServices(stack, service -> 2);
        services.start();
        return new Running(stack, Map.copyOf(environment), services);
    }

    /** A developer's own settings could name servers whose data must not be wiped, or a real payment provider. */
    private static Map<String, String> ownEnvironment() {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment
                .keySet()
                .removeIf(
                        name -> name.matches(
                                "OTEL_.*|DOORBUSTER_(REDIS|MYSQL|RABBITMQ|CURRENCY|PAY|PUBLIC|TRUSTED|STRIPE|ALIPAY|WECHAT_PAY).*"));
        return environment;
    }

    /** A data folder that is stopped and removed when the JVM exits. */
    private static Path newDir(Path logs) {
        try {
            Path dir = Files.createTempDirectory("doorbuster-test");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> tearDown(dir, logs)));
            return dir;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void tearDown(Path dir, Path logs) {
        Stack.in(dir, Map.of(), System.out).down();
        try {
            // A shop that borrows all its servers starts no process, and so has no logs.
            if (Files.exists(dir.resolve("logs"))) {
                FileSystemUtils.copyRecursively(dir.resolve("logs"), logs);
            }
            FileSystemUtils.deleteRecursively(dir);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
