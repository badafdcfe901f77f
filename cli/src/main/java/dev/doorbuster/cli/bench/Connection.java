package dev.doorbuster.cli.bench;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;

/**
 * One keep-alive connection of the load generator, with one request under way. It does not use the commands' HTTP
 * client, because the generator shares its cores with the services: see "The load generator" in docs/rehearsal.md.
 */
final class Connection implements AutoCloseable {
    private static final int LONGEST_ANSWER = 1 << 20;

    private final SocketChannel channel;
    private final ByteBuffer out = ByteBuffer.allocateDirect(2048);
    private ByteBuffer in = ByteBuffer.allocate(2048);

    private String answer = "";

    int visit;

    /** When the current request was due. */
    long dueNanos;

    Connection(InetSocketAddress server, Selector selector) throws IOException {
        channel = SocketChannel.open(server);
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, this);
    }

    /** The value of a text field in the last answer. The value must have no escaped characters. */
    String text(String field) throws IOException {
        String body = body();
        String opening = '"' + field + "\":\"";
        int start = body.indexOf(opening);
        if (start < 0) {
            throw new IOException("an answer has no " + field + ": " + answer);
        }
        start += opening.length();
        return body.substring(start, body.indexOf('"', start));
    }

    /** The body of the last answer. If it came in chunks, they are joined. */
    String body() {
        int position = answer.indexOf("\r\n\r\n") + 4;
        if (lengthField(position) >= 0) {
            return answer.substring(position);
        }
        StringBuilder joined = new StringBuilder();
        while (position < answer.length()) {
            int data = answer.indexOf('\n', position) + 1;
            int end = data + Integer.parseInt(answer, position, data - 2, 16);
            joined.append(answer, data, end);
            position = end + 2;
        }
        return joined.toString();
    }

    /** Returns the answer's status once it is whole, and 0 until then. */
    int read() throws IOException {
        if (!in.hasRemaining() && in.capacity() < LONGEST_ANSWER) {
            in = ByteBuffer.allocate(2 * in.capacity()).put(in.flip());
        }
        if (!in.hasRemaining() || channel.read(in) < 0) {
            throw new IOException(
                    "the server closed a connection, or its answer was over " + LONGEST_ANSWER + " bytes");
        }
        answer = new String(in.array(), 0, in.position(), StandardCharsets.ISO_8859_1);
        int body = answer.indexOf("\r\n\r\n") + 4;
        if (body < 4 || !whole(body)) {
            return 0;
        }
        in.clear();
        return Integer.parseInt(answer, 9, 12, 10);
    }

    private boolean whole(int body) {
        // These two never have a body, so they need not state a length.
        if (answer.startsWith("204", 9) || answer.startsWith("304", 9)) {
            return true;
        }
        int field = lengthField(body);
        // Without a length it comes in chunks. JSON has no bare line break, so nothing else looks like the last one.
        return field < 0
                ? answer.endsWith("\r\n0\r\n\r\n")
                : answer.length() >= body + Integer.parseInt(answer, field + 7, answer.indexOf('\r', field), 10);
    }

    /** Where the headers state the body's length, or -1. Servers differ in the case of the header's capitals. */
    private int lengthField(int body) {
        return answer.lastIndexOf("ength: ", body - 4);
    }

    String answer() {
        return answer;
    }

    boolean soldOut() {
        return answer.contains("\"SOLD_OUT\"");
    }

    void send(Request request, long dueNanos) throws IOException {
        this.dueNanos = dueNanos;
        channel.write(out.clear()
                .put(request.line())
                .put(request.sender())
                .put(request.rest())
                .flip());
        if (out.hasRemaining()) {
            throw new IOException("an idle connection did not take a whole request");
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
