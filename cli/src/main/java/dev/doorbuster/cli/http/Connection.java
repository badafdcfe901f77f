package dev.doorbuster.cli.http;

import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.hc.core5.http.EndpointDetails;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.Message;
import org.apache.hc.core5.http.impl.DefaultConnectionReuseStrategy;
import org.apache.hc.core5.http.message.BasicHttpRequest;
import org.apache.hc.core5.http.nio.AsyncEntityProducer;
import org.apache.hc.core5.http.nio.command.RequestExecutionCommand;
import org.apache.hc.core5.http.nio.support.BasicClientExchangeHandler;
import org.apache.hc.core5.http.nio.support.BasicRequestProducer;
import org.apache.hc.core5.http.nio.support.BasicResponseConsumer;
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
    private volatile HttpCoreContext context = HttpCoreContext.create();

    Connection(Client client) {
        this.client = client;
    }

    public boolean isOpen() {
        IOSession session = idle;
        return session != null && session.isOpen();
    }

    public CompletableFuture<HttpResponse> get(String path, Map<String, String> headers, OutputStream answerBody) {
        return send("GET", path, headers, null, answerBody);
    }

    /**
     * Writes the answer's body to the stream, and then completes with the status and the headers. Both happen on the
     * client's thread, so code that is chained to the result must not wait for another answer.
     */
    public CompletableFuture<HttpResponse> send(
            String method,
            String path,
            Map<String, String> headers,
            @Nullable AsyncEntityProducer body,
            OutputStream answerBody) {
        HttpRequest request = new BasicHttpRequest(method, client.server, path);
        headers.forEach(request::addHeader);
        var result = new CompletableFuture<HttpResponse>();
        IOSession session = idle;
        idle = null;
        Consumer<IOSession> start = open -> exchange(open, new BasicRequestProducer(request, body), answerBody, result);
        if (session != null && session.isOpen()) {
            start.accept(session);
        } else {
            client.connect(start, result::completeExceptionally);
        }
        return result;
    }

    /** How many bytes this connection has sent, headers included. */
    public long sentBytes() {
        EndpointDetails details = context.getEndpointDetails();
        return details == null ? 0 : details.getSentBytesCount();
    }

    private void exchange(
            IOSession session,
            BasicRequestProducer request,
            OutputStream body,
            CompletableFuture<HttpResponse> result) {
        Consumer<Message<HttpResponse, OutputStream>> onAnswer = answer -> {
            if (DefaultConnectionReuseStrategy.INSTANCE.keepAlive(null, answer.getHead(), context)) {
                session.setSocketTimeout(Timeout.DISABLED);
                idle = session;
            }
            result.complete(answer.getHead());
        };
        Consumer<Exception> onFailure = cause -> {
            session.close(CloseMode.IMMEDIATE);
            result.completeExceptionally(cause);
        };
        var response = new BasicResponseConsumer<>(new AnswerBody(body, client.maxAnswerBytes));
        var handler = new BasicClientExchangeHandler<>(request, response, Client.callback(onAnswer, onFailure));
        context = HttpCoreContext.create();
        session.setSocketTimeout(client.timeout);
        session.enqueue(new RequestExecutionCommand(handler, context), Command.Priority.NORMAL);
    }
}
