package dev.doorbuster.cli.rehearsal.traffic;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.ConnectionClosedException;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.impl.BasicEntityDetails;
import org.apache.hc.core5.http.impl.DefaultConnectionReuseStrategy;
import org.apache.hc.core5.http.message.BasicHttpRequest;
import org.apache.hc.core5.http.nio.AsyncClientExchangeHandler;
import org.apache.hc.core5.http.nio.CapacityChannel;
import org.apache.hc.core5.http.nio.DataStreamChannel;
import org.apache.hc.core5.http.nio.RequestChannel;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.util.ByteArrayBuffer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** Writes one call to a connection and reads its answer. The body of a sale's page is skipped, to save the work. */
final class Transfer implements AsyncClientExchangeHandler {

    private static final int USUAL_BODY_BYTES = 512;
    private static final int MAX_BODY_BYTES = 16 << 20;
    private static final Pattern SECONDS = Pattern.compile("\\d{1,9}");

    private final HttpHost gateway;
    private final Call call;
    private final BiConsumer<Reply, Boolean> onReply;
    private final Consumer<Exception> onFailure;
    private final ByteBuffer unsent;
    private final AtomicBoolean over = new AtomicBoolean();
    private @Nullable HttpResponse response;
    private @Nullable ByteArrayBuffer received;
    private boolean keepAlive;

    /** Exactly one of the two is called. {@code onReply} is also told whether the connection can be used again. */
    Transfer(HttpHost gateway, Call call, BiConsumer<Reply, Boolean> onReply, Consumer<Exception> onFailure) {
        this.gateway = gateway;
        this.call = call;
        this.onReply = onReply;
        this.onFailure = onFailure;
        this.unsent =
                ByteBuffer.wrap(Objects.requireNonNullElse(call.body(), "").getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void produceRequest(RequestChannel channel, HttpContext context) throws HttpException, IOException {
        var request = new BasicHttpRequest(call.method(), gateway, call.path());
        call.headers().forEach(request::addHeader);
        channel.sendRequest(
                request,
                call.body() == null ? null : new BasicEntityDetails(available(), ContentType.APPLICATION_JSON),
                context);
    }

    @Override
    public int available() {
        return unsent.remaining();
    }

    @Override
    public void produce(DataStreamChannel channel) throws IOException {
        channel.write(unsent);
        if (!unsent.hasRemaining()) {
            channel.endStream();
        }
    }

    @Override
    public void consumeInformation(HttpResponse interim, HttpContext context) {}

    @Override
    public void consumeResponse(HttpResponse head, @Nullable EntityDetails body, HttpContext context) {
        response = head;
        keepAlive = DefaultConnectionReuseStrategy.INSTANCE.keepAlive(null, head, context);
        if (body == null) {
            finish();
        } else if (call.step() != Step.PAGE || head.getCode() != 200) {
            received = new ByteArrayBuffer(USUAL_BODY_BYTES);
        }
    }

    @Override
    public void updateCapacity(CapacityChannel channel) throws IOException {
        channel.update(MAX_BODY_BYTES);
    }

    @Override
    public void consume(ByteBuffer part) throws IOException {
        if (received == null) {
            part.position(part.limit());
        } else if (received.length() + part.remaining() > MAX_BODY_BYTES) {
            throw new IOException("the answer is longer than " + MAX_BODY_BYTES + " bytes");
        } else {
            received.append(part);
        }
    }

    @Override
    public void streamEnd(@Nullable List<? extends Header> trailers) {
        finish();
    }

    @Override
    public void failed(Exception cause) {
        if (over.compareAndSet(false, true)) {
            onFailure.accept(cause);
        }
    }

    @Override
    public void cancel() {
        releaseResources();
    }

    /** The library calls this last, also where it drops a request without giving a cause. */
    @Override
    public void releaseResources() {
        if (!over.get()) {
            failed(new ConnectionClosedException());
        }
    }

    private void finish() {
        int status = Objects.requireNonNull(response).getCode();
        var reply = new Reply(status, json(), retryAfter(), status == 503, header("ETag"));
        if (over.compareAndSet(false, true)) {
            onReply.accept(reply, keepAlive);
        }
    }

    private JsonNode json() {
        if (received == null) {
            return MissingNode.getInstance();
        }
        try {
            return JsonMapper.shared().readTree(received.array(), 0, received.length());
        } catch (JacksonException e) {
            // A proxy's error page, say: the status alone is counted and judged.
            return MissingNode.getInstance();
        }
    }

    private @Nullable Duration retryAfter() {
        String value = header("Retry-After");
        return value != null && SECONDS.matcher(value).matches() ? Duration.ofSeconds(Long.parseLong(value)) : null;
    }

    private @Nullable String header(String name) {
        Header header = Objects.requireNonNull(response).getFirstHeader(name);
        return header == null ? null : header.getValue();
    }
}
