package dev.doorbuster.gateway.edge;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.attempt.Attempt;
import dev.doorbuster.common.attempt.Purchase;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.identity.TokenVerifier;
import dev.doorbuster.common.problem.RequestId;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.gateway.ratelimit.Allowance;
import dev.doorbuster.gateway.ratelimit.RateLimiter;
import dev.doorbuster.gateway.rush.AttemptPath;
import dev.doorbuster.gateway.rush.Rush;
import dev.doorbuster.gateway.rush.Visit;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.util.Objects;
import org.reactivestreams.Publisher;
import org.springframework.boot.reactor.netty.NettyRouteProvider;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.http.server.HttpServerRoutes;

/**
 * Takes entries and purchases straight from Reactor Netty. Nearly all of a rush is answered here, and building a
 * WebFlux exchange would cost more than that answer.
 */
@Component
class AttemptRoute implements NettyRouteProvider {
    private static final NettyDataBufferFactory BUFFERS = new NettyDataBufferFactory(ByteBufAllocator.DEFAULT);

    private final TokenVerifier tokens;
    private final NewKeys newKeys;
    private final RateLimiter limiter;
    private final Rush rush;

    AttemptRoute(TokenVerifier tokens, NewKeys newKeys, RateLimiter limiter, Rush rush) {
        this.tokens = tokens;
        this.newKeys = newKeys;
        this.limiter = limiter;
        this.rush = rush;
    }

    @Override
    public HttpServerRoutes apply(HttpServerRoutes routes) {
        return routes.route(
                request -> request.method().equals(io.netty.handler.codec.http.HttpMethod.POST)
                        && AttemptPath.parse(request.uri()) != null,
                this::handle);
    }

    private Publisher<Void> handle(HttpServerRequest request, HttpServerResponse response) {
        String authorization = request.requestHeaders().get(HttpHeaderNames.AUTHORIZATION, "");
        return newKeys.await(authorization, () -> answer(authorization, request, response));
    }

    private Mono<Void> answer(String authorization, HttpServerRequest request, HttpServerResponse response) {
        String id = request.requestHeaders().get(RequestIds.HEADER);
        try {
            RequestShape.checkLength(Long.parseLong(request.requestHeaders().get(HttpHeaderNames.CONTENT_LENGTH, "0")));
            AttemptPath path = Objects.requireNonNull(AttemptPath.parse(request.uri()));
            return rush.answer(new NettyVisit(
                            tokens.verify(authorization), authorization, path, request, response, limiter))
                    .onErrorResume(fault -> Mono.just(Faults.answer(fault, id)))
                    .flatMap(answer -> send(response, answer, id))
                    .contextWrite(context -> context.put(RequestId.FIELD, id));
        } catch (RuntimeException fault) {
            return send(response, Faults.answer(fault, id), id);
        }
    }

    static Mono<Void> send(HttpServerResponse response, Answer answer, String requestId) {
        byte[] body = answer.body(requestId);
        response.status(answer.status());
        answer.headers(response.responseHeaders()::set);
        response.responseHeaders().setInt(HttpHeaderNames.CONTENT_LENGTH, body.length);
        return response.sendObject(Unpooled.wrappedBuffer(body)).then();
    }

    private record NettyVisit(
            Caller buyer,
            String authorization,
            AttemptPath path,
            HttpServerRequest request,
            HttpServerResponse response,
            RateLimiter limiter)
            implements Visit {

        @Override
        public Allowance chargeLimits() {
            Allowance allowance = limiter.attempt(
                    buyer, request.remoteAddress(), request.requestHeaders().getAll("X-Forwarded-For"));
            allowance.headers(response.responseHeaders()::set);
            return allowance;
        }

        @Override
        public boolean blocked() {
            return limiter.blocks(
                    buyer, request.remoteAddress(), request.requestHeaders().getAll("X-Forwarded-For"));
        }

        @Override
        public void afterThisTurn(Runnable task) {
            request.withConnection(
                    connection -> connection.channel().eventLoop().execute(task));
        }

        @Override
        public Mono<Attempt> read() {
            String entry = path.entry();
            if (entry == null) {
                boolean hasBody = request.requestHeaders().getInt(HttpHeaderNames.CONTENT_LENGTH, 0) > 0
                        || request.requestHeaders().contains(HttpHeaderNames.TRANSFER_ENCODING);
                return (hasBody ? body() : Mono.just(new byte[0]))
                        .map(body -> Attempt.toEnter(authorization, body, path.waitlist()));
            }
            IdempotencyKey key =
                    IdempotencyKey.fromHeader(request.requestHeaders().get(IdempotencyKey.HEADER));
            return body().map(body -> new Attempt(authorization, Purchase.parse(entry, key, body)));
        }

        private Mono<byte[]> body() {
            return BufferedRequest.body(request.receive().retain().map(BUFFERS::wrap));
        }
    }
}
