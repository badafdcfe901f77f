package dev.doorbuster.cli.draw;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.http.Client;
import dev.doorbuster.cli.http.Connection;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Gets a draw's document from a gateway, without a token. */
public final class Download {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final int TRIES = 30;

    private Download() {}

    /** The document can be large, so it passes through a temporary file. */
    public static Published of(URI gateway, String saleId) throws InterruptedException {
        return fetch(gateway, saleId, "/draw", Published::read);
    }

    /** What a queue tells its buyers that the early tickets were ranked by. Null if it does not say so yet. */
    static @Nullable String queuePrefix(URI gateway, String saleId) throws InterruptedException {
        JsonNode queue;
        try {
            queue = fetch(gateway, saleId, "/queue", in -> JsonMapper.shared().readTree(in));
        } catch (JacksonException e) {
            throw new Failure("cannot read the queue: " + e.getOriginalMessage(), e);
        }
        JsonNode prefix = queue.at("/shuffle/prefix");
        return prefix.isString() ? prefix.asString() : null;
    }

    private static <T> T fetch(URI gateway, String saleId, String route, Function<InputStream, T> reader)
            throws InterruptedException {
        try (var client = new Client(gateway, TIMEOUT, TIMEOUT, Published.MOST_BYTES)) {
            Path file = Files.createTempFile("doorbuster-draw", ".json");
            try {
                save(client.newConnection(), gateway, saleId, route, file);
                try (InputStream in = Files.newInputStream(file)) {
                    return reader.apply(in);
                }
            } finally {
                Files.delete(file);
            }
        } catch (ExecutionException e) {
            throw new Failure("cannot reach " + gateway + ": " + e.getCause(), e);
        } catch (IOException e) {
            throw new Failure("cannot keep the draw in a temporary file: " + e, e);
        }
    }

    /** A service sends only a few long lists at once. While it answers that it is busy, this asks again each second. */
    private static void save(Connection connection, URI gateway, String saleId, String route, Path file)
            throws IOException, InterruptedException, ExecutionException {
        String path = "/api/v1/sales/" + URLEncoder.encode(saleId, StandardCharsets.UTF_8) + route;
        for (int tried = 1; ; tried++) {
            int status;
            try (OutputStream out = Files.newOutputStream(file)) {
                status = connection
                        .get(path, Map.of("Accept", "application/json"), out)
                        .get()
                        .getCode();
            }
            if (status == 200) {
                return;
            }
            if (status == 404) {
                throw new Failure(gateway + " has no sale " + saleId + ", or that sale is no draw or queue");
            }
            if ((status != 429 && status != 503) || tried == TRIES) {
                throw new Failure("GET " + gateway.resolve(path) + " was answered " + status);
            }
            Thread.sleep(1_000);
        }
    }
}
