package dev.doorbuster.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import java.io.IOException;

/** A request that is encoded before the clock starts, and the answer that it must get. */
final class Request {
    private static final byte[] NO_HEADERS = {};

    private final byte[] line;
    private final byte[] identity;
    private final byte[] end;
    private final int expectedStatus;
    private final String expectedText;

    private Request(byte[] line, byte[] identity, byte[] end, int expectedStatus, String expectedText) {
        this.line = line;
        this.identity = identity;
        this.end = end;
        this.expectedStatus = expectedStatus;
        this.expectedText = expectedText;
    }

    /** The answer must have this status, and its body must contain this text. */
    static Request of(Call call, int expectedStatus, String expectedText) {
        StringBuilder end = new StringBuilder();
        call.headers().forEach((name, value) -> end.append(name + ": " + value + "\r\n"));
        String body = call.body() == null ? "" : call.body();
        if (!body.isEmpty()) {
            end.append("Content-Type: application/json\r\n");
        }
        if (!call.method().equals("GET")) {
            end.append("Content-Length: " + body.getBytes(UTF_8).length + "\r\n");
        }
        end.append("\r\n").append(body);
        byte[] line = Connection.requestLine(call.method(), call.path());
        return new Request(line, NO_HEADERS, end.toString().getBytes(UTF_8), expectedStatus, expectedText);
    }

    /** The purchase of one unit, which must be accepted. */
    static Request purchase(byte[] purchaseLine) {
        return new Request(purchaseLine, NO_HEADERS, Connection.purchaseEnd(), 202, "orderId");
    }

    /** The same request with the headers that say who sends it. */
    Request from(byte[] sender) {
        return new Request(line, sender, end, expectedStatus, expectedText);
    }

    void send(Connection connection, long dueNanos) throws IOException {
        connection.send(line, identity, end, dueNanos);
    }

    /** Returns true for the expected answer, and false for a 429 or 503. Any other answer stops the benchmark. */
    boolean succeeded(Connection connection, int status) {
        if (status == 429 || status == 503) {
            return false;
        }
        if (status != expectedStatus || !connection.body().contains(expectedText)) {
            String request = new String(line, UTF_8).lines().findFirst().orElseThrow();
            throw new Failure("%s should have got a %d with %s, but got: %s"
                    .formatted(request, expectedStatus, expectedText, connection.answer()));
        }
        return true;
    }
}
