package dev.doorbuster.system.edge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SlowBodyTest {
    /** Over the limit for a body, and under that for an idle connection. */
    private static final int PATIENCE_MS = 40_000;

    @Test
    @Tag("slow")
    void aConnectionWhoseBodyNeverEndsIsClosed() throws IOException {
        URI gateway = TestStack.gateway();
        try (Socket socket = new Socket(gateway.getHost(), gateway.getPort())) {
            socket.setSoTimeout(PATIENCE_MS);
            String request = "POST /api/v1/webhooks/payments HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{";
            socket.getOutputStream().write(request.getBytes(UTF_8));

            assertThat(socket.getInputStream().readAllBytes()).isEmpty();
        }
    }
}
