package dev.doorbuster.cli.stack;

import dev.doorbuster.cli.http.Client;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletionException;

/** Reads a page, such as the metrics, from one of the stack's processes. */
final class LocalPage {
    private static final int MOST_BYTES = 16 << 20;

    private LocalPage() {}

    /** Throws an {@link UncheckedIOException} unless the process answers with 200. */
    static String read(int port, String path, Duration timeout) {
        URI server = URI.create("http://" + Ports.HOST + ":" + port);
        var body = new ByteArrayOutputStream();
        try (var client = new Client(server, timeout, timeout, MOST_BYTES)) {
            int status = client.newConnection().get(path, Map.of(), body).join().getCode();
            if (status != 200) {
                throw new IOException("Status " + status);
            }
            return body.toString(StandardCharsets.UTF_8);
        } catch (IOException | CompletionException e) {
            throw new UncheckedIOException(new IOException("Cannot read " + server + path, e));
        }
    }
}
