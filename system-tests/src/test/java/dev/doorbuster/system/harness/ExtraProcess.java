package dev.doorbuster.system.harness;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cli.stack.Stack;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/** Like an {@link ExtraInstance}, but the packaged service in a process of its own, which takes longer to start. */
public final class ExtraProcess implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);

    private final Map<String, String> settings;
    private final Path log;
    private final Process process;

    private ExtraProcess(String service, Map<String, String> settings) throws IOException {
        this.settings = settings;
        log = Project.newLog("extra-" + service);
        process = Stack.in(TestStack.dataDir(), Map.of(), System.out)
                .serviceCommand(service, settings)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    }

    /** Starts the service with the stack's settings, as {@code change} leaves them. */
    public static ExtraProcess of(String service, Consumer<Map<String, String>> change) throws IOException {
        return new ExtraProcess(service, ExtraInstance.settings(service, change));
    }

    public URI awaitReady() {
        eventually(START_LIMIT, () -> {
            if (!process.isAlive()) {
                throw new IllegalStateException("The service did not start; see " + log);
            }
            assertThat(isReady()).as("readiness; see %s", log).isTrue();
        });
        return URI.create("http://127.0.0.1:" + settings.get("DOORBUSTER_PORT"));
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
        URI readiness = URI.create(
                "http://127.0.0.1:" + settings.get("DOORBUSTER_MANAGEMENT_PORT") + "/actuator/health/readiness");
        try (InputStream body = readiness.toURL().openStream()) {
            return body.read() >= 0;
        } catch (IOException notYet) {
            return false;
        }
    }
}
