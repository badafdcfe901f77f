package dev.doorbuster.system.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests that no HTTP client library would send. */
class MalformedHttpTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "/api/v1/products/%zz",
                "/api/v1/products/%",
                "/api/v1/products/a b",
                "/api/v1/products/{sku}",
                "/api/v1/products/é",
                "/api/v1/products/a\\b",
                "/api/v1/products/a[0]",
                "/api/v1/products?limit=%zz",
                "/api/v1/products?limit=[1]",
                "/api/v1/products?limit=1|2",
                "/api/v1/products?limit=é"
            })
    void aMalformedUrlGetsAProblemDocument(String target) throws IOException {
        isInvalid(exchange("GET " + target + " HTTP/1.1", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Content-Length: -1\r\n", "Content-Length: ten\r\n", "No colon\r\n"})
    void aMalformedHeaderGetsAProblemDocument(String header) throws IOException {
        isInvalid(exchange("POST /api/v1/webhooks/payments HTTP/1.1", header));
    }

    private static void isInvalid(String response) {
        assertThat(response)
                .startsWith("HTTP/1.1 400")
                .contains("application/problem+json", "\"code\":\"INVALID_REQUEST\"");
    }

    private static String exchange(String requestLine, String header) throws IOException {
        URI gateway = TestStack.gateway();
        try (Socket socket = new Socket(gateway.getHost(), gateway.getPort())) {
            socket.setSoTimeout(30_000);
            String request =
                    requestLine + "\r\nHost: " + gateway.getAuthority() + "\r\nConnection: close\r\n" + header + "\r\n";
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
