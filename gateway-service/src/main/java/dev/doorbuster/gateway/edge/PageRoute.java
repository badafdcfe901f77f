package dev.doorbuster.gateway.edge;

import dev.doorbuster.gateway.metrics.RequestMetrics;
import dev.doorbuster.gateway.pages.Copy;
import dev.doorbuster.gateway.pages.Pages;
import dev.doorbuster.gateway.ratelimit.Allowance;
import dev.doorbuster.gateway.ratelimit.RateLimiter;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.util.AttributeKey;
import java.util.Objects;
import org.reactivestreams.Publisher;
import org.springframework.boot.reactor.netty.NettyRouteProvider;
import org.springframework.stereotype.Component;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.http.server.HttpServerRoutes;

/**
 * Sends a fresh copy of a public document straight from Reactor Netty. Nearly all of a watching crowd is answered here.
 * A request that must wait for its document goes through {@link EdgeFilter}.
 */
@Component
class PageRoute implements NettyRouteProvider {
    private static final AttributeKey<Copy> FOUND = AttributeKey.valueOf("page");

    private final Pages pages;
    private final RateLimiter limiter;
    private final RequestMetrics metrics;

    PageRoute(Pages pages, RateLimiter limiter, RequestMetrics metrics) {
        this.pages = pages;
        this.limiter = limiter;
        this.metrics = metrics;
    }

    @Override
    public HttpServerRoutes apply(HttpServerRoutes routes) {
        return routes.route(this::findsCopy, this::send);
    }

    /** It leaves the copy on the connection for {@link #send}, which would otherwise find it gone now and then. */
    private boolean findsCopy(HttpServerRequest request) {
        boolean plainRead = request.method().equals(io.netty.handler.codec.http.HttpMethod.GET)
                && request.requestHeaders()
                        .get(HttpHeaderNames.CONTENT_LENGTH, "0")
                        .equals("0")
                && !request.requestHeaders().contains(HttpHeaderNames.TRANSFER_ENCODING);
        Copy copy = plainRead ? pages.fresh(request.uri()) : null;
        if (copy != null) {
            request.withConnection(
                    connection -> connection.channel().attr(FOUND).set(copy));
        }
        return copy != null;
    }

    private Publisher<Void> send(HttpServerRequest request, HttpServerResponse response) {
        long startNanos = System.nanoTime();
        Copy copy = Objects.requireNonNull(
                ((reactor.netty.Connection) request).channel().attr(FOUND).getAndSet(null));
        Allowance allowance = limiter.byAddress(
                request.remoteAddress(), request.requestHeaders().getAll("X-Forwarded-For"));
        metrics.pageAnswered(allowance.refused(), startNanos);
        if (allowance.refused()) {
            allowance.headers(response.responseHeaders()::set);
            return AttemptRoute.send(
                    response, allowance.refusal(), request.requestHeaders().get(RequestIds.HEADER));
        }
        byte[] body = copy.answer(
                request.requestHeaders().get(HttpHeaderNames.IF_NONE_MATCH), response.responseHeaders()::set);
        return body == null
                ? response.status(304).send()
                : response.sendObject(Unpooled.wrappedBuffer(body)).then();
    }
}
