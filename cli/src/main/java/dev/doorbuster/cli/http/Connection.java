package dev.doorbuster.cli.http;

import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.message.BasicHttpRequest;
import org.apache.hc.core5.http.nio.command.RequestExecutionCommand;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.reactor.Command;
import org.apache.hc.core5.reactor.IOSession;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** One keep-alive connection with at most one request under way. If it has been closed, the next request opens it again. */
public final class Connection {
    private final Client client;
    private volatile @Nullable IOSession idle;

    Connection(Client client) {
        this.client = client;
    }

    public boolean isOpen() {
        IOSession session = idle;
        return session != null && session.isOpen();
    }

    public CompletableFuture<HttpResponse> get(String path, Map<String, String> headers, OutputStream answerBody) {
        return send("GET", path, headers, ByteBuffer.allocate(0), answerBody);
    }

    /**
     * Writes the answer's body to the stream, and then completes with the status and the headers. Both happen on the
     * client's thread, so code that is chained to the result must not wait for another answer.
     *
     * @param body is JSON unless a header says otherwise. Its position shows how much has been sent
     */
    public CompletableFuture<HttpResponse> send(
            String method, String path, Map<String, String> headers, ByteBuffer body, OutputStream answerBody) {
        HttpRequest request = new BasicHttpRequest(method, client.server, path);
        headers.forEach(request::addHeader);
        var result = new CompletableFuture<HttpResponse>();
        Consumer<IOSession> start = session -> {
            var transfer = new Transfer(
                    request,
                    body,
                    answerBody,
                    client.maxAnswerBytes,
                    (head, keepAlive) -> {
                        if (keepAlive) {
                            session.setSocketTimeout(Timeout.DISABLED);
                            idle = session;
                        }
                        result.complete(head);
                    },
                    cause -> {
                        session.close(CloseMode.IMMEDIATE);
                        result.completeExceptionally(cause);
                    });
            session.setSocketTimeout(client.timeout);
            session.enqueue(new RequestExecutionCommand(transfer, HttpCoreContext.create()), Command.Priority.NORMAL);
        };
        IOSession session = idle;
        idle = null;
        if (session != null && session.isOpen()) {
            start.accept(session);
        } else {
            client.connect(start, result::completeExceptionally);
        }
        return result;
    }
}
