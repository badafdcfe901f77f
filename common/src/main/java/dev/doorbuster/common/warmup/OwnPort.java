package dev.doorbuster.common.warmup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;

/**
 * A connection to this service's own port. It speaks just enough HTTP for our own answers, because a real client
 * would take as much of the JIT compiler's time as the server that is to be warmed up.
 */
public final class OwnPort implements AutoCloseable {
    private static final int TIMEOUT_MS = 10_000;

    private final Socket socket = new Socket(Proxy.NO_PROXY);
    private final InputStream in;

    public record Reply(int status, String body) {}

    /** Each {@code number} up to 250 connects from a loopback address of its own, and so has its own rate limit. */
    public OwnPort(org.springframework.core.env.Environment environment, int number) throws IOException {
        InetAddress bound = environment.getRequiredProperty("server.address", InetAddress.class);
        InetAddress host = bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound;
        if (host instanceof Inet4Address) {
            socket.bind(new InetSocketAddress(
                    InetAddress.getByAddress(new byte[] {127, 77, 0, (byte) (number + 1)}), 0));
        }
        socket.connect(
                new InetSocketAddress(host, environment.getRequiredProperty("local.server.port", Integer.class)),
                TIMEOUT_MS);
        socket.setSoTimeout(TIMEOUT_MS);
        socket.setTcpNoDelay(true);
        this.in = new BufferedInputStream(socket.getInputStream());
    }

    /** {@code headers} are lines that each end in CR LF. */
    public Reply send(String method, String path, String headers, String json) throws IOException {
        String request = method + " " + path + " HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
                + headers + "Content-Length: " + json.getBytes(UTF_8).length + "\r\n\r\n" + json;
        socket.getOutputStream().write(request.getBytes(UTF_8));
        int status = Integer.parseInt(line().substring(9, 12));
        int length = -1;
        for (String header = line(); !header.isEmpty(); header = line()) {
            if (header.regionMatches(true, 0, "Content-Length:", 0, 15)) {
                length = Integer.parseInt(header.substring(15).trim());
            }
        }
        return new Reply(status, new String(length < 0 ? chunks() : in.readNBytes(length), UTF_8));
    }

    private byte[] chunks() throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        int size;
        do {
            size = Integer.parseInt(line(), 16);
            body.write(in.readNBytes(size));
            line();
        } while (size > 0);
        return body.toByteArray();
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("The service closed its own warm-up connection");
            }
            line.append((char) next);
        }
        return line.toString().trim();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
