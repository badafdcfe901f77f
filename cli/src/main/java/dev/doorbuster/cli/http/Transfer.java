package dev.doorbuster.cli.http;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.hc.core5.http.ConnectionClosedException;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.impl.BasicEntityDetails;
import org.apache.hc.core5.http.impl.DefaultConnectionReuseStrategy;
import org.apache.hc.core5.http.nio.AsyncClientExchangeHandler;
import org.apache.hc.core5.http.nio.CapacityChannel;
import org.apache.hc.core5.http.nio.DataStreamChannel;
import org.apache.hc.core5.http.nio.RequestChannel;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/** Writes one request to a connection and reads its answer. */
final class Transfer implements AsyncClientExchangeHandler {
    /** Java copies all that a write is offered, also the part that the socket does not take. So a long body goes in parts. */
    private static final int PART_BYTES = 1 << 16;

    private final HttpRequest request;
    private final ByteBuffer unsent;
    private final OutputStream answerBody;
    private final long maxAnswerBytes;
    private final BiConsumer<HttpResponse, Boolean> onAnswer;
    private final Consumer<Exception> onFailure;
    private final AtomicBoolean over = new AtomicBoolean();
    private @Nullable HttpResponse response;
    private long answerBytes;
    private boolean keepAlive;

    /** Exactly one callback is called. {@code onAnswer} is also told whether the connection can be used again. */
    Transfer(
            HttpRequest request,
            ByteBuffer body,
            OutputStream answerBody,
            long maxAnswerBytes,
            BiConsumer<HttpResponse, Boolean> onAnswer,
            Consumer<Exception> onFailure) {
        this.request = request;
        this.unsent = body;
        this.answerBody = answerBody;
        this.maxAnswerBytes = maxAnswerBytes;
        this.onAnswer = onAnswer;
        this.onFailure = onFailure;
    }

    @Override
    public void produceRequest(RequestChannel channel, HttpContext context) throws HttpException, IOException {
        EntityDetails body =
                unsent.hasRemaining() ? new BasicEntityDetails(available(), ContentType.APPLICATION_JSON) : null;
        channel.sendRequest(request, body, context);
    }

    @Override
    public int available() {
        return unsent.remaining();
    }

    @Override
    public void produce(DataStreamChannel channel) throws IOException {
        int written = channel.write(unsent.slice(unsent.position(), Math.min(PART_BYTES, available())));
        unsent.position(unsent.position() + written);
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
        }
    }

    @Override
    public void updateCapacity(CapacityChannel channel) throws IOException {
        channel.update(Integer.MAX_VALUE);
    }

    @Override
    public void consume(ByteBuffer part) throws IOException {
        byte[] bytes = new byte[part.remaining()];
        part.get(bytes);
        answerBytes += bytes.length;
        if (answerBytes > maxAnswerBytes) {
            throw new IOException("the answer is longer than " + maxAnswerBytes + " bytes");
        }
        answerBody.write(bytes);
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
        if (over.compareAndSet(false, true)) {
            onAnswer.accept(Objects.requireNonNull(response), keepAlive);
        }
    }
}
