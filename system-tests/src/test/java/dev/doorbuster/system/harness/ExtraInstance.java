package dev.doorbuster.system.harness;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** One more process of a service on the test stack's servers, which the gateway does not know. */
public final class ExtraInstance implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);

    private final int port = freePort();
    private final int managementPort = freePort();
    private final Path log;
    private final Process process;

    /** The packaged service, with the stack's settings as {@code change} leaves them. */
    public static ExtraInstance of(String service, Consumer<Map<String, String>> change) throws IOException {
        return new ExtraInstance(service, List.of("-jar", extractedJar(service).toString()), change);
    }

    /**
     * The copy that the stack's own instances run from. Run from the packed jar, a cold service can freeze for good when
     * many virtual threads load classes at once through Spring Boot's reader of nested jars.
     */
    private static Path extractedJar(String service) throws IOException {
        try (DirectoryStream<Path> copies =
                Files.newDirectoryStream(TestStack.dataDir().resolve("apps"), service + "-*")) {
            return copies.iterator().next().resolve("app.jar");
        }
    }

    /** Another gateway in front of the stack's services. */
    public static ExtraInstance gateway(Consumer<Map<String, String>> change) throws IOException {
        return of("gateway", settings -> {
            for (String service : List.of("seckill", "order", "inventory", "cart")) {
                settings.put(
                        "DOORBUSTER_" + service.toUpperCase(Locale.ROOT) + "_URLS",
                        TestStack.instance(service, 0).toString());
            }
            change.accept(settings);
        });
    }

    /** A main class from the tests' class path, on which the files under {@code overrides} come first. */
    public static ExtraInstance of(Class<?> main, Path overrides, String... javaOptions) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(javaOptions));
        arguments.addAll(
                List.of("-cp", overrides + File.pathSeparator + System.getProperty("java.class.path"), main.getName()));
        return new ExtraInstance(main.getSimpleName(), arguments, settings -> {});
    }

    private ExtraInstance(String name, List<String> javaArguments, Consumer<Map<String, String>> change)
            throws IOException {
        log = Project.newLog("extra-" + name);
        ProcessBuilder java =
                new ProcessBuilder(Project.JAVA, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m");
        java.command().addAll(javaArguments);
        java.environment().clear();
        java.environment().putAll(TestStack.settings());
        java.environment().put("DOORBUSTER_BIND", "127.0.0.1");
        java.environment().put("DOORBUSTER_PORT", String.valueOf(port));
        java.environment().put("DOORBUSTER_MANAGEMENT_PORT", String.valueOf(managementPort));
        java.environment().put("DOORBUSTER_WARM_UP_SECONDS", "0");
        change.accept(java.environment());
        process = java.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    }

    public URI awaitReady() {
        eventually(START_LIMIT, () -> {
            if (!process.isAlive()) {
                throw new IllegalStateException("The service did not start; see " + log);
            }
            assertThat(isReady()).as("readiness; see %s", log).isTrue();
        });
        return URI.create("http://127.0.0.1:" + port);
    }

    /** Waits for the process to give up and returns what it printed. */
    public String awaitFailure() throws IOException {
        eventually(
                START_LIMIT, () -> assertThat(!process.isAlive() || isReady()).isTrue());
        assertThat(process.isAlive()).as("the service runs; see %s", log).isFalse();
        assertThat(process.exitValue()).isNotZero();
        return log();
    }

    /** What it has printed so far. */
    public String log() throws IOException {
        return Files.readString(log);
    }

    public void kill() {
        process.destroyForcibly();
    }

    @Override
    public void close() {
        process.destroy();
        eventually(() -> assertThat(process.isAlive())
                .as("alive after SIGTERM; see %s", log)
                .isFalse());
    }

    private boolean isReady() {
        URI readiness = URI.create("http://127.0.0.1:" + managementPort + "/actuator/health/readiness");
        try (InputStream body = readiness.toURL().openStream()) {
            return body.read() >= 0;
        } catch (IOException notYet) {
            return false;
        }
    }

    public static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
