package dev.doorbuster.cli.rehearsal.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.cli.http.Connection;
import dev.doorbuster.cli.http.Json;
import java.io.ByteArrayOutputStream;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.nio.entity.AsyncEntityProducers;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.MissingNode;

/** Sends one call over a connection and makes a {@link Reply} of what comes back, or of the lack of an answer. */
final class Sending {
    private static final Pattern SECONDS = Pattern.compile("\\d{1,9}");

    private Sending() {}

    /**
     * A server may close an idle connection just as a request is sent. A browser then repeats the request on a new
     * connection, and its page notices nothing. A poll of the sale's page does the same here.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The result goes to onReply.
    static void send(Connection connection, Call call, Consumer<Reply> onReply) {
        boolean mayRepeat = call.step() == Step.PAGE && connection.isOpen();
        var json = call.body() == null
                ? null
                : AsyncEntityProducers.create(call.body().getBytes(UTF_8), ContentType.APPLICATION_JSON);
        var body = new ByteArrayOutputStream();
        connection.send(call.method(), call.path(), call.headers(), json, body).whenComplete((head, failure) -> {
            if (failure == null) {
                onReply.accept(reply(call, head, body));
            } else if (mayRepeat && !(failure instanceof InterruptedIOException)) {
                send(connection, call, onReply);
            } else {
                onReply.accept(Reply.none(failure));
            }
        });
    }

    /** The sale's page is not parsed, because nothing in it is used and thousands are read each second. */
    private static Reply reply(Call call, HttpResponse head, ByteArrayOutputStream body) {
        int status = head.getCode();
        boolean isPage = call.step() == Step.PAGE && status < 400;
        String retryAfter = header(head, "Retry-After");
        return new Reply(
                status,
                isPage ? MissingNode.getInstance() : Json.orMissing(body),
                retryAfter != null && SECONDS.matcher(retryAfter).matches()
                        ? Duration.ofSeconds(Long.parseLong(retryAfter))
                        : null,
                status == 503,
                header(head, "ETag"));
    }

    private static @Nullable String header(HttpResponse head, String name) {
        Header header = head.getFirstHeader(name);
        return header == null ? null : header.getValue();
    }
}
