package dev.doorbuster.cli.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ClientTest {
    private static final int LIMIT = 1_000_000;
    private static final Duration AMPLE = Duration.ofSeconds(30);

    private HttpServer server;
    private URI url;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/silent", exchange -> {});
        server.createContext("/bytes", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write(
                                new byte
                                        [Integer.parseInt(
                                                exchange.getRequestURI().getQuery())]);
            }
        });
        server.start();
        url = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void anAnswerOverTheLimitFailsAndTheConnectionCanBeUsedAgain() {
        try (var client = new Client(url, AMPLE, AMPLE, LIMIT)) {
            Connection connection = client.newConnection();
            var body = new ByteArrayOutputStream();

            assertThatThrownBy(connection.get("/bytes?" + (LIMIT + 1), Map.of(), new ByteArrayOutputStream())::join)
                    .hasMessageContaining("longer than 1000000 bytes");
            assertThat(connection.get("/bytes?" + LIMIT, Map.of(), body).join().getCode())
                    .isEqualTo(200);
            assertThat(body.size()).isEqualTo(LIMIT);
        }
    }

    @Test
    void aServerThatStaysSilentIsGivenUp() {
        try (var client = new Client(url, AMPLE, Duration.ofMillis(100), LIMIT)) {
            assertThatThrownBy(client.newConnection().get("/silent", Map.of(), new ByteArrayOutputStream())::join)
                    .hasCauseInstanceOf(SocketTimeoutException.class);
        }
    }
}
