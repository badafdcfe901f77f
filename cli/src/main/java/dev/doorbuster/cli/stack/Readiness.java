package dev.doorbuster.cli.stack;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

/** Asks a process, in its own protocol, whether it is ready for work. */
final class Readiness {
    private static final int TIMEOUT_MILLIS = 2_000;

    private Readiness() {}

    static boolean of(Slot slot, Secrets secrets) {
        return switch (slot.role()) {
            // While it replays its log, Redis answers LOADING.
            case REDIS ->
                answer(slot.port(), "AUTH " + secrets.redisPassword() + "\r\nPING\r\n", 10)
                        .equals("+OK\r\n+PONG");
            // The greeting: a length of three bytes, sequence number 0, protocol version 10.
            case MYSQL -> answer(slot.port(), "", 5).endsWith("\0\n");
            // It listens once it has booted, and answers the protocol's header with a method frame on channel 0.
            case RABBITMQ -> answer(slot.port(), "AMQP\0\0\11\1", 3).equals("\1\0\0");
            case PROMETHEUS -> isOk(slot.port(), "/-/ready");
            case GRAFANA -> isOk(slot.port(), "/api/health");
            default -> isOk(slot.managementPort(), "/actuator/health/readiness");
        };
    }

    private static boolean isOk(int port, String path) {
        try {
            LocalPage.read(port, path, Duration.ofMillis(TIMEOUT_MILLIS));
            return true;
        } catch (UncheckedIOException notYet) {
            return false;
        }
    }

    private static String answer(int port, String question, int length) {
        try (Socket socket = new Socket(Proxy.NO_PROXY)) {
            socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), TIMEOUT_MILLIS);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            socket.getOutputStream().write(question.getBytes(StandardCharsets.ISO_8859_1));
            return new String(socket.getInputStream().readNBytes(length), StandardCharsets.ISO_8859_1);
        } catch (IOException notYet) {
            return "";
        }
    }
}
