package dev.doorbuster.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.traffic.Call;

/**
 * A request as bytes, and the answer that it must get. The three parts are sent one after another.
 *
 * @param sender the headers that say who sends it
 * @param rest the other headers and the body
 */
@SuppressWarnings("ArrayRecordComponent") // Requests are never compared, and copying them would slow the load down.
record Request(byte[] line, byte[] sender, byte[] rest, int expectedStatus, String expectedText) {
    /** The answer must have this status, and its body must contain this text. */
    static Request of(Call call, int expectedStatus, String expectedText) {
        StringBuilder rest = new StringBuilder();
        call.headers().forEach((name, value) -> rest.append(name + ": " + value + "\r\n"));
        String body = call.body() == null ? "" : call.body();
        if (!body.isEmpty()) {
            rest.append("Content-Type: application/json\r\n");
        }
        if (!call.method().equals("GET")) {
            rest.append("Content-Length: " + body.getBytes(UTF_8).length + "\r\n");
        }
        byte[] restBytes = rest.append("\r\n").append(body).toString().getBytes(UTF_8);
        return new Request(line(call.method(), call.path()), new byte[0], restBytes, expectedStatus, expectedText);
    }

    private static byte[] line(String method, String path) {
        return (method + " " + path + " HTTP/1.1\r\nHost: localhost\r\n").getBytes(UTF_8);
    }

    Request postedTo(String path) {
        return new Request(line("POST", path), sender, rest, expectedStatus, expectedText);
    }

    Request from(byte[] otherSender) {
        return new Request(line, otherSender, rest, expectedStatus, expectedText);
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
