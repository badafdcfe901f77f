package dev.doorbuster.cli.importing;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.http.Client;
import dev.doorbuster.cli.http.Connection;
import dev.doorbuster.cli.http.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hc.core5.http.nio.entity.FileEntityProducer;
import org.jspecify.annotations.Nullable;

/** Uploads the file and reports progress. The request carries a key, so it is safe to repeat until it is answered. */
record Sender(URI gateway, String path, Map<String, String> headers, Path file, PrintStream progress) {
    private static final long MOST_BYTES = 64 * 1024 * 1024;
    private static final int MOST_ANSWER_BYTES = 16 * 1024 * 1024;
    private static final long MOST_SAVED_BYTES = 512 * 1024 * 1024;
    /** This is longer than the gateway waits for the inventory service. */
    private static final Duration ANSWER_LIMIT = Duration.ofMinutes(9);

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final int ATTEMPTS = 7;

    /** @param advice is added to the error message if the outcome stays unknown */
    Outcome send(String advice) throws IOException, InterruptedException {
        return send(advice, null);
    }

    /** Saves the body of a 200 as the target. After any other answer, the target stays as it was. */
    Outcome saveAnswer(Path target) throws InterruptedException {
        try {
            Path draft = Files.createTempFile(target.toAbsolutePath().getParent(), ".bad-rows-", null);
            try {
                Outcome answer = send("", draft);
                if (answer.status() == 200) {
                    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
                }
                return answer;
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new Failure("cannot write " + target + ": " + e, e);
        }
    }

    private Outcome send(String advice, @Nullable Path saved) throws IOException, InterruptedException {
        long size = file.toFile().length();
        if (size > MOST_BYTES) {
            throw new Failure(file + " has " + size + " bytes, and an import may have 64 MiB; split it");
        }
        for (int attempt = 1; ; attempt++) {
            String trouble;
            var client = new Client(
                    gateway, CONNECT_TIMEOUT, ANSWER_LIMIT, saved == null ? MOST_ANSWER_BYTES : MOST_SAVED_BYTES);
            Connection connection = client.newConnection();
            try (client) {
                Outcome answer = sendOnce(connection, size, saved);
                if (answer.status() != 429 && answer.status() < 502) {
                    return answer;
                }
                trouble = answer.detail();
            } catch (ExecutionException e) {
                if (attempt == 1 && connection.sentBytes() == 0) {
                    throw new Failure("cannot reach " + gateway.resolve("/") + ": " + e.getCause(), e);
                }
                trouble = "No answer: " + e.getCause();
            }
            if (attempt == ATTEMPTS) {
                throw new Failure("gave up after " + ATTEMPTS + " attempts" + advice + " (" + trouble + ")");
            }
            long pauseSeconds = 1L << (attempt - 1);
            progress.println("Trying again in " + pauseSeconds + " s. " + trouble);
            TimeUnit.SECONDS.sleep(pauseSeconds);
        }
    }

    private Outcome sendOnce(Connection connection, long size, @Nullable Path saved)
            throws IOException, InterruptedException, ExecutionException {
        var json = new ByteArrayOutputStream();
        int status;
        try (OutputStream answer = saved == null ? json : Files.newOutputStream(saved)) {
            status = exchange(connection, size, answer);
        }
        if (saved != null && status != 200) {
            try (InputStream refusal = Files.newInputStream(saved)) {
                json.write(refusal.readNBytes(MOST_ANSWER_BYTES));
            }
        }
        return new Outcome(status, Json.orMissing(json));
    }

    private int exchange(Connection connection, long size, OutputStream answer)
            throws InterruptedException, ExecutionException {
        progress.printf(Locale.ROOT, "Sending %s (%,d bytes)%n", file.getFileName(), size);
        var head = connection.send("POST", path, headers, new FileEntityProducer(file.toFile()), answer);
        for (int seconds = 1; ; seconds++) {
            try {
                return head.get(1, TimeUnit.SECONDS).getCode();
            } catch (TimeoutException stillWaiting) {
                long sent = connection.sentBytes();
                progress.printf(
                        "%4d s  %s%n",
                        seconds, sent < size ? sent * 100 / size + "% sent" : "sent; the shop is working on it");
            }
        }
    }
}
