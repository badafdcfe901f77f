package dev.doorbuster.system.cart;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.Relay;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A proxy to the test stack's MySQL that keeps back the COMMIT of each checkout until it is released. An instance that
 * is killed in between has committed, and has done nothing after that.
 */
final class CommitTrap implements AutoCloseable {
    private static final URI MYSQL = URI.create(Mysql.URL.substring("jdbc:".length()));

    private final AtomicInteger caught = new AtomicInteger();
    private final CountDownLatch released = new CountDownLatch(1);

    private final Relay relay = new Relay(MYSQL, this::holdCommits, Relay.UNTOUCHED);

    CommitTrap() throws IOException {}

    /** Without TLS, so that the statements can be read. */
    String url() {
        return "jdbc:mysql://127.0.0.1:%d%s?sslMode=DISABLED&allowPublicKeyRetrieval=true"
                .formatted(relay.port(), MYSQL.getPath());
    }

    int caught() {
        return caught.get();
    }

    void release() {
        released.countDown();
    }

    @Override
    public void close() throws IOException {
        relay.close();
    }

    private void holdCommits(InputStream packets, OutputStream server) throws IOException, InterruptedException {
        boolean checkingOut = false;
        for (byte[] header = packets.readNBytes(4); header.length == 4; header = packets.readNBytes(4)) {
            byte[] payload = packets.readNBytes((header[0] & 255) | (header[1] & 255) << 8 | (header[2] & 255) << 16);
            String statement = new String(payload, ISO_8859_1).toLowerCase(Locale.ROOT);
            checkingOut |= statement.contains("into cart_checkouts");
            if (checkingOut && statement.endsWith("commit")) {
                caught.incrementAndGet();
                released.await();
            }
            server.write(header);
            server.write(payload);
        }
    }
}
