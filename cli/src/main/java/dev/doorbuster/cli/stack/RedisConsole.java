package dev.doorbuster.cli.stack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.doorbuster.cli.stack.State.Started;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;

/** Gives commands to a Redis that the stack started, and never to a stranger that has taken its port. */
record RedisConsole(Started redis, Secrets secrets) {
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final int MAX_ANSWER_BYTES = 65_536;

    /** Returns the answers as Redis wrote them. An error among them is thrown. */
    String run(String... commands) throws IOException {
        long pid = redis.pid().number();
        if (!redis.alive() || !send("INFO server").contains("\nprocess_id:" + pid + "\r")) {
            throw new IOException("port %d is not that of the stack's Redis (pid %d)"
                    .formatted(redis.slot().port(), pid));
        }
        return send(String.join("\r\n", commands));
    }

    private String send(String lines) throws IOException {
        try (Socket socket = new Socket(Proxy.NO_PROXY)) {
            socket.connect(
                    new InetSocketAddress(
                            InetAddress.getLoopbackAddress(), redis.slot().port()),
                    TIMEOUT_MILLIS);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            socket.getOutputStream()
                    .write(("AUTH " + secrets.redisPassword() + "\r\n" + lines + "\r\nQUIT\r\n").getBytes(ISO_8859_1));
            String answers = new String(socket.getInputStream().readNBytes(MAX_ANSWER_BYTES), ISO_8859_1);
            for (String line : answers.lines().toList()) {
                if (line.startsWith("-")) {
                    throw new IOException("Redis answered " + line.substring(1));
                }
            }
            return answers;
        }
    }
}
