package dev.doorbuster.system.harness;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * What a stack's services have logged. Tests read logs only through this class, because at midnight and at 10 MB a
 * service moves its lines from {@code order.log} to a file such as {@code order.log.2030-06-18.0.gz}.
 */
public final class Logs {
    private Logs() {}

    /** Fails on a line that is neither JSON nor one of the JVM's own notices. */
    public static List<JsonNode> lines() {
        return TestStack.SERVICES.stream()
                .flatMap(service -> textOfService(service).lines())
                .filter(line -> !line.matches("WARNING: .*|.*Picked up .*|.*VM warning: .*|\\[[\\d.]+s].*"))
                .map(JsonMapper.shared()::readTree)
                .toList();
    }

    /** Those of one request, also as a member of a batch. On a busy machine any request is slow, so that line is left out. */
    public static List<JsonNode> of(String requestId) {
        return lines().stream()
                .filter(line -> !line.path("logger_name").asString().equals("doorbuster.slow"))
                .filter(line -> List.of(line.path("requestId").asString("").split(",", -1))
                        .contains(requestId))
                .toList();
    }

    /** The lines of all instances of a service in the test stack. */
    public static String textOfService(String service) {
        return text(TestStack.dataDir(), service);
    }

    /** The lines of one instance, such as {@code order-2}. */
    public static String textOfInstance(Path dataDir, String instance) {
        return text(dataDir, instance + ".");
    }

    /** Reads again if a file was rotated meanwhile. Logback keeps the lines in a ".tmp" file while it compresses them. */
    private static String text(Path dataDir, String prefix) {
        StringBuilder text = new StringBuilder();
        eventually(() -> {
            text.setLength(0);
            List<Path> files = files(dataDir, prefix);
            assertThat(files).noneMatch(file -> file.toString().endsWith(".tmp"));
            for (Path file : files) {
                assertThatCode(() -> text.append(wholeLines(file))).doesNotThrowAnyException();
            }
            assertThat(files(dataDir, prefix)).isEqualTo(files);
        });
        return text.toString();
    }

    private static List<Path> files(Path dataDir, String prefix) throws IOException {
        try (Stream<Path> files = Files.list(dataDir.resolve("logs"))) {
            return files.filter(file -> file.getFileName().toString().startsWith(prefix))
                    .sorted()
                    .toList();
        }
    }

    private static String wholeLines(Path file) throws IOException {
        try (InputStream stored = Files.newInputStream(file);
                InputStream plain = file.toString().endsWith(".gz") ? new GZIPInputStream(stored) : stored) {
            String text = new String(plain.readAllBytes(), UTF_8);
            // The last line may be half written.
            return text.substring(0, text.lastIndexOf('\n') + 1);
        }
    }
}
