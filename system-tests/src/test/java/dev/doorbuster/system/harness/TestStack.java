package dev.doorbuster.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cli.stack.Child;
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
 * The one stack of this JVM, with two instances of each service. It starts on first use and stops when the JVM exits.
 * {@code -Ddoorbuster.data=DIR} uses the stack in DIR instead and leaves it running; tests pause its writer, and the
 * slow ones kill its processes and wipe its Redis.
 */
public final class TestStack {
    private static final String GIVEN_DIR = System.getProperty("doorbuster.data", "");
    private static final Map<String, String> HANDED_ON = new HashMap<>(System.getenv());
    private static final Path DIR = GIVEN_DIR.isEmpty() ? newDir() : Path.of(GIVEN_DIR);
    private static final Stack STACK = create();
    private static final URI GATEWAY =
            STACK.up(GIVEN_DIR.isEmpty() ? OptionalInt.of(0) : OptionalInt.empty(), OptionalInt.of(2));
    private static final Map<String, String> SETTINGS = STACK.serviceEnvironment();

    private TestStack() {}

    public static URI gateway() {
        return GATEWAY;
    }

    public static Path dataDir() {
        return DIR;
    }

    /** The variables that every service gets. */
    public static Map<String, String> settings() {
        return SETTINGS;
    }

    /** The environment in which a command finds the same servers as this stack did. */
    public static Map<String, String> environment() {
        return Map.copyOf(HANDED_ON);
    }

    public static List<Child> processes(String name) {
        return STACK.status().processes(name);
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
        services.forEach(service -> handle(service, replica).destroy());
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
        STACK.up(OptionalInt.empty(), OptionalInt.empty());
    }

    /** Restarts the cart service with or without a broker, and returns the broker's URL if there is one. */
    public static Optional<String> useRabbitmq(boolean wanted) {
        STACK.up(OptionalInt.empty(), OptionalInt.empty(), Optional.of(wanted));
        return Optional.ofNullable(STACK.serviceEnvironment().get("DOORBUSTER_RABBITMQ_URL"));
    }

    private static ProcessHandle handle(String name, int replica) {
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

    private static Stack create() {
        System.setProperty("doorbuster.home", Project.ROOT.toString());
        // Enough to run every part of the warm-up; the tests do not need speed.
        HANDED_ON.put("DOORBUSTER_WARM_UP_SECONDS", "1");
        if (GIVEN_DIR.isEmpty()) {
            // A developer's own settings could name servers whose data must not be wiped.
            HANDED_ON
                    .keySet()
                    .removeIf(name -> name.matches("DOORBUSTER_(REDIS|MYSQL|RABBITMQ|CURRENCY|PAY|TRUSTED).*"));
            Stack own = Stack.in(DIR, Map.copyOf(HANDED_ON), System.out);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> tearDown(own, DIR)));
            HANDED_ON.putAll(Servers.start(own));
        }
        return Stack.in(DIR, HANDED_ON, System.out);
    }

    private static Path newDir() {
        try {
            return Files.createTempDirectory("doorbuster-test");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void tearDown(Stack stack, Path dir) {
        stack.down();
        try {
            FileSystemUtils.copyRecursively(dir.resolve("logs"), Project.LOGS);
            FileSystemUtils.deleteRecursively(dir);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
