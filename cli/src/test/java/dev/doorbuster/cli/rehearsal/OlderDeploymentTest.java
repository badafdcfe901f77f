package dev.doorbuster.cli.rehearsal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.doorbuster.cli.rehearsal.audit.Terms;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OlderDeploymentTest {

    @Test
    void oneThatDoesNotKnowTheMarkCannotHideASale() throws IOException {
        assertThat(hiddenSaleRefusedWith("rehearsal is not a known field")).isEmpty();
    }

    @Test
    void anyOtherRefusalIsReported() {
        assertThatThrownBy(() -> hiddenSaleRefusedWith("There is no product rehearsal-1"))
                .hasMessageContaining("400 INVALID_REQUEST (There is no product");
    }

    private static Optional<String> hiddenSaleRefusedWith(String detail) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(400, 0);
                exchange.getResponseBody()
                        .write(("{\"code\":\"INVALID_REQUEST\",\"detail\":\"" + detail + "\"}").getBytes(UTF_8));
            }
        });
        server.start();
        try (var traffic =
                new Traffic(URI.create("http://127.0.0.1:" + server.getAddress().getPort()))) {
            return new BackOffice(traffic, "token", "rehearsal-1", new Terms(1, 1, 1, 1))
                    .createHiddenSale(Instant.EPOCH, Instant.EPOCH, Duration.ZERO);
        } finally {
            server.stop(0);
        }
    }
}
