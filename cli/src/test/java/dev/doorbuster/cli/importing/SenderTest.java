package dev.doorbuster.cli.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
@Execution(ExecutionMode.CONCURRENT)
class SenderTest {
    private final List<byte[]> received = new CopyOnWriteArrayList<>();
    private final ByteArrayOutputStream progress = new ByteArrayOutputStream();
    private HttpServer server;

    @TempDir
    Path folder;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8_000_001})
    void theWholeFileIsSentAgainAfterABusyAnswer(int size) throws IOException, InterruptedException {
        server.createContext("/", exchange -> {
            received.add(exchange.getRequestBody().readAllBytes());
            String type = String.join(", ", exchange.getRequestHeaders().get("Content-Type"));
            answer(exchange, received.size() == 1 ? 503 : 200, type);
        });
        byte[] content = new byte[size];
        new Random(1).nextBytes(content);

        assertThat(send(server.getAddress().getPort(), content).detail()).isEqualTo("HTTP 200: text/csv");

        assertThat(received).containsExactly(content, content);
        assertThat(progress.toString(UTF_8)).contains("Trying again in 1 s. HTTP 503");
    }

    @Test
    void anUnreachableGatewayIsNamedAtOnce() throws IOException {
        // The socket is bound but does not listen, so the port is this test's own and refuses connections.
        try (var closed = new Socket()) {
            closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            assertThatThrownBy(() -> send(closed.getLocalPort(), new byte[10]))
                    .hasMessageStartingWith("cannot reach http://127.0.0.1:" + closed.getLocalPort());
        }
    }

    @Test
    void aGatewayThatHangsUpAfterTheUploadIsTriedAgain() throws IOException, InterruptedException {
        server.createContext("/", exchange -> {
            received.add(exchange.getRequestBody().readAllBytes());
            if (received.size() == 1) {
                exchange.close();
            } else {
                answer(exchange, 200, "done");
            }
        });

        assertThat(send(server.getAddress().getPort(), new byte[10]).detail()).isEqualTo("HTTP 200: done");
        assertThat(progress.toString(UTF_8)).contains("Trying again in 1 s. No answer");
    }

    private Outcome send(int port, byte[] content) throws IOException, InterruptedException {
        Path file = Files.write(folder.resolve("products.csv"), content);
        URI gateway = URI.create("http://127.0.0.1:" + port);
        return new Sender(
                        gateway, "/", Map.of("Content-Type", "text/csv"), file, new PrintStream(progress, true, UTF_8))
                .send("");
    }

    private static void answer(HttpExchange exchange, int status, String detail) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(("{\"detail\":\"" + detail + "\"}").getBytes(UTF_8));
        }
    }
}
