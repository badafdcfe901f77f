package dev.doorbuster.cli.rehearsal.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.ssl.SSLContexts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class HttpsTest {

    private static final String PASSWORD = "for-this-test";
    /** Longer than a TLS record, and than a connection's buffers. */
    private static final String TEXT = "x".repeat(50_000);

    private static final Call ECHO = Call.post(Step.ADMIN, "/").json(Map.of("text", TEXT));

    @Test
    void aTrustedCertificateIsAcceptedOnlyForItsOwnHost(@TempDir Path folder) throws Exception {
        SSLContext usual = SSLContext.getDefault();
        SSLContext own = selfSigned(folder.resolve("keys.p12"));
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(own));
        server.createContext("/", exchange -> {
            try (exchange) {
                byte[] body = exchange.getRequestBody().readAllBytes();
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
        SSLContext.setDefault(own);
        int port = server.getAddress().getPort();
        try (var named = new Traffic(URI.create("https://127.0.0.1:" + port));
                var unnamed = new Traffic(URI.create("https://localhost:" + port))) {
            assertThat(named.sendOnce(ECHO).text("text")).isEqualTo(TEXT);
            assertThat(named.sendOnce(ECHO).text("text")).isEqualTo(TEXT);
            assertThat(unnamed.sendOnce(ECHO).describe()).contains("no answer", "SSLHandshakeException");
        } finally {
            SSLContext.setDefault(usual);
            server.stop(0);
        }
    }

    private static SSLContext selfSigned(Path file) throws Exception {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        var command = new ArrayList<>(List.of(keytool, "-keystore", file.toString(), "-storepass", PASSWORD));
        command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=test", "-ext", "san=ip:127.0.0.1"));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        return SSLContexts.custom()
                .loadKeyMaterial(keys, PASSWORD.toCharArray())
                .loadTrustMaterial(keys, null)
                .build();
    }
}
