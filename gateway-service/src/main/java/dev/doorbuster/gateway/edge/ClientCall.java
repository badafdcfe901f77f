package dev.doorbuster.gateway.edge;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.gateway.pages.CachedPage;
import dev.doorbuster.gateway.pictures.CachedPicture;
import dev.doorbuster.gateway.tracing.RequestTrace;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.io.ByteArrayOutputStream;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** One request from a client: it reads the body within its limit, and sends the answers that the gateway has ready. */
final class ClientCall {
    private static final Mono<byte[]> NO_BODY = Mono.just(new byte[0]);

    private final HttpServerRequest request;
    private final HttpServerResponse response;
    private volatile @Nullable Runnable whenAnswered;
    private volatile long answeredNanos;
    private volatile boolean toldSoldOut;
    private RequestTrace trace = RequestTrace.NONE;

    ClientCall(HttpServerRequest request, HttpServerResponse response) {
        this.request = request;
        this.response = response;
    }

    HttpServerRequest request() {
        return request;
    }

    HttpServerResponse response() {
        return response;
    }

    Channel channel() {
        return ((Connection) request).channel();
    }

    String method() {
        return request.method().name();
    }

    HttpHeaders headers() {
        return request.requestHeaders();
    }

    String id() {
        return headers().get(AnswerHeaders.REQUEST_ID);
    }

    String authorization() {
        return headers().get(HttpHeaderNames.AUTHORIZATION, "");
    }

    @Nullable
    InetSocketAddress peer() {
        return request.remoteAddress();
    }

    List<String> forwardedFor() {
        return headers().getAll("X-Forwarded-For");
    }

    boolean hasBody() {
        return declaredLength() > 0 || headers().contains(HttpHeaderNames.TRANSFER_ENCODING);
    }

    /** Refuses a body that is announced as too large, before any of it is read. */
    void checkLength(int maxBytes) {
        if (declaredLength() > maxBytes) {
            throw Problem.tooLarge(maxBytes).raise();
        }
    }

    private long declaredLength() {
        return Long.parseLong(headers().get(HttpHeaderNames.CONTENT_LENGTH, "0"));
    }

    /** The body as it arrives. Each part is copied to the heap at once, so a slow sender holds no network buffer. */
    Flux<byte[]> bodyParts(int maxBytes) {
        AtomicLong bytes = new AtomicLong();
        return request.receive()
                .asByteArray()
                .onErrorMap(fault ->
                        Problem.invalid("The body did not arrive whole.").raise())
                .doOnNext(part -> {
                    if (bytes.addAndGet(part.length) > maxBytes) {
                        throw Problem.tooLarge(maxBytes).raise();
                    }
                });
    }

    Mono<byte[]> body() {
        return hasBody()
                ? bodyParts(Bounds.BODY_BYTES)
                        .collect(ByteArrayOutputStream::new, ByteArrayOutputStream::writeBytes)
                        .map(ByteArrayOutputStream::toByteArray)
                : NO_BODY;
    }

    /** Has the task run just before the answer is sent, or when the client has gone. A call can have one such task. */
    void whenAnswered(Runnable task) {
        whenAnswered = task;
    }

    void traceWith(RequestTrace candidate) {
        trace = candidate;
    }

    RequestTrace trace() {
        return trace;
    }

    /** When the answer began, or the client left. */
    long answeredNanos() {
        return answeredNanos;
    }

    boolean wasToldSoldOut() {
        return toldSoldOut;
    }

    void answered() {
        if (answeredNanos == 0) {
            answeredNanos = System.nanoTime();
        }
        Runnable task = whenAnswered;
        if (task != null) {
            whenAnswered = null;
            task.run();
        }
    }

    boolean canAnswer() {
        return !response.hasSentHeaders() && channel().isActive();
    }

    Mono<Void> send(Answer answer) {
        answered();
        toldSoldOut = !trace.isNone() && answer.equals(Refusal.SOLD_OUT.answer());
        byte[] body = answer.body(id());
        response.status(answer.status());
        answer.headers(response.responseHeaders()::set);
        response.responseHeaders().setInt(HttpHeaderNames.CONTENT_LENGTH, body.length);
        return response.sendObject(Unpooled.wrappedBuffer(body)).then();
    }

    Mono<Void> send(CachedPage page) {
        return sendOrNotModified(
                page.answer(headers().get(HttpHeaderNames.IF_NONE_MATCH), response.responseHeaders()::set));
    }

    Mono<Void> send(CachedPicture picture) {
        return sendOrNotModified(
                picture.answer(headers().get(HttpHeaderNames.IF_NONE_MATCH), response.responseHeaders()));
    }

    private Mono<Void> sendOrNotModified(byte @Nullable [] body) {
        answered();
        return body == null
                ? response.status(304).send()
                : response.sendObject(Unpooled.wrappedBuffer(body)).then();
    }
}
