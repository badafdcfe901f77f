package dev.doorbuster.system.cart;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A proxy to the test stack's MySQL that keeps back the COMMIT of each checkout until it is released. An instance that
 * is killed in between has committed, and has done nothing after that.
 */
final class CommitTrap implements AutoCloseable {
    private static final URI MYSQL = URI.create(Stores.MYSQL_URL.substring("jdbc:".length()));

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger caught = new AtomicInteger();
    private final CountDownLatch released = new CountDownLatch(1);

    CommitTrap() throws IOException {
        inBackground(() -> {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                inBackground(() -> relay(client));
            }
        });
    }

    /** Without TLS, so that the statements can be read. */
    String url() {
        return "jdbc:mysql://127.0.0.1:%d%s?sslMode=DISABLED&allowPublicKeyRetrieval=true"
                .formatted(listener.getLocalPort(), MYSQL.getPath());
    }

    int caught() {
        return caught.get();
    }

    void release() {
        released.countDown();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }

    private void relay(Socket client) throws IOException, InterruptedException {
        try (client;
                Socket server = new Socket(InetAddress.getAllByName(MYSQL.getHost())[0], MYSQL.getPort())) {
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            inBackground(() -> server.getInputStream().transferTo(client.getOutputStream()));
            InputStream packets = client.getInputStream();
            boolean checkingOut = false;
            for (byte[] header = packets.readNBytes(4); header.length == 4; header = packets.readNBytes(4)) {
                byte[] payload =
                        packets.readNBytes((header[0] & 255) | (header[1] & 255) << 8 | (header[2] & 255) << 16);
                String statement = new String(payload, ISO_8859_1).toLowerCase(Locale.ROOT);
                checkingOut |= statement.contains("into cart_checkouts");
                if (checkingOut && statement.endsWith("commit")) {
                    caught.incrementAndGet();
                    released.await();
                }
                server.getOutputStream().write(header);
                server.getOutputStream().write(payload);
            }
        }
    }

    private void inBackground(Traffic traffic) {
        threads.execute(() -> {
            try {
                traffic.pass();
            } catch (IOException | InterruptedException ended) {
                // One side has gone, or the trap was closed.
            }
        });
    }

    private interface Traffic {
        void pass() throws IOException, InterruptedException;
    }
}
