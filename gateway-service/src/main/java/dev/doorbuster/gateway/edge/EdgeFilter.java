package dev.doorbuster.gateway.edge;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.common.identity.Access;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.identity.TokenVerifier;
import dev.doorbuster.common.problem.RequestId;
import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.gateway.lanes.BatchedRoutes;
import dev.doorbuster.gateway.pages.Copy;
import dev.doorbuster.gateway.pages.PageKey;
import dev.doorbuster.gateway.pages.Pages;
import dev.doorbuster.gateway.ratelimit.Allowance;
import dev.doorbuster.gateway.ratelimit.RateLimiter;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** For all but entries and purchases: size, then identity, then rate limits; then a page's copy, a batch or the routes. */
@Component
class EdgeFilter implements WebFilter {

    private final TokenVerifier tokens;
    private final RateLimiter limiter;
    private final BatchedRoutes batched;
    private final Pages pages;
    private final Clock clock;

    EdgeFilter(TokenVerifier tokens, RateLimiter limiter, BatchedRoutes batched, Pages pages, Clock clock) {
        this.tokens = tokens;
        this.limiter = limiter;
        this.batched = batched;
        this.pages = pages;
        this.clock = clock;
    }

    private record ServerTime(Instant now, long epochMillis) {}

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        return Mono.defer(() -> admit(exchange, chain))
                .onErrorResume(
                        fault -> !exchange.getResponse().isCommitted(),
                        fault -> send(exchange, Faults.answer(fault, requestId(exchange))));
    }

    private Mono<Void> admit(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        RequestShape.checkPath(request.getURI());
        // Decoded, as the routes will match it: %61dmin is admin.
        String path = request.getURI().getPath();
        if (!path.startsWith("/api/")) {
            return chain.filter(path.equals("/docs") || path.equals("/docs/") ? docs(exchange) : exchange);
        }
        RequestShape.checkLength(
                request.getHeaders().getContentLength(), isImport(request) ? Bounds.IMPORT_BYTES : Bounds.BODY_BYTES);
        if (path.startsWith("/api/v1/webhooks/")) {
            return route(exchange, chain);
        }
        Access access = Access.of(request.getMethod().name(), path);
        Allowance allowance = chargeLimits(request, access);
        // A shared cache would hand one client's remaining quota to all.
        if (access != Access.PUBLIC || allowance.refused()) {
            allowance.headers(exchange.getResponse().getHeaders()::set);
        }
        if (allowance.refused()) {
            return send(exchange, allowance.refusal());
        }
        if (access == Access.ADMIN_WRITE) {
            exchange.getResponse().beforeCommit(() -> Mono.fromRunnable(pages::adminHasChangedSomething));
        }
        return route(exchange, chain);
    }

    private Allowance chargeLimits(ServerHttpRequest request, Access access) {
        if (access == Access.PUBLIC) {
            return byAddress(request);
        }
        Caller caller = tokens.identify(request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION));
        access.check(caller);
        Allowance own = limiter.signedIn(caller);
        // Guest tokens cost nothing, and a bot has many accounts. Only those who hold an order are spared.
        String path = request.getURI().getPath();
        boolean byAddressToo = path.startsWith(Access.CART) || path.startsWith(Access.SALE);
        return byAddressToo && !own.refused() ? own.tighter(byAddress(request)) : own;
    }

    private Allowance byAddress(ServerHttpRequest request) {
        return limiter.byAddress(
                request.getRemoteAddress(), request.getHeaders().getOrEmpty("X-Forwarded-For"));
    }

    private Mono<Void> route(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        URI uri = request.getURI();
        boolean reads = request.getMethod().equals(HttpMethod.GET);
        if (reads && uri.getPath().equals("/api/v1/time")) {
            long nowMs = clock.millis();
            return send(exchange, Answer.of(200, new ServerTime(Instant.ofEpochMilli(nowMs), nowMs)));
        }
        if (isImport(request)) {
            return chain.filter(
                    exchange.mutate().request(StreamedRequest.of(request)).build());
        }
        PageKey page = reads
                ? PageKey.of(uri.getRawPath() + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery()))
                : null;
        return BufferedRequest.body(request.getBody())
                .flatMap(body -> {
                    Mono<Void> forward = Mono.defer(() -> chain.filter(exchange.mutate()
                            .request(BufferedRequest.of(request, body))
                            .build()));
                    return page == null
                            ? batched.answer(
                                    exchange,
                                    body,
                                    answer -> answer.equals(RequestBatch.SEND_ALONE) ? forward : send(exchange, answer))
                            : pages.read(page, requestId(exchange))
                                    .singleOptional()
                                    .flatMap(copy -> copy.isEmpty() ? forward : send(exchange, copy.get()));
                })
                .contextWrite(context -> context.put(RequestId.FIELD, requestId(exchange)));
    }

    /** The management port's connections have no {@link RequestIds}. */
    private static String requestId(ServerWebExchange exchange) {
        return RequestId.keptOrNew(exchange.getRequest().getHeaders().getFirst(RequestId.HEADER));
    }

    private static boolean isImport(ServerHttpRequest request) {
        return Bounds.isImport(request.getMethod().name(), request.getURI().getPath());
    }

    private static ServerWebExchange docs(ServerWebExchange exchange) {
        return exchange.mutate()
                .request(request -> request.path("/docs/index.html"))
                .build();
    }

    private static Mono<Void> send(ServerWebExchange exchange, Answer answer) {
        byte[] body = answer.body(requestId(exchange));
        ServerHttpResponse response = exchange.getResponse();
        response.setRawStatusCode(answer.status());
        answer.headers(response.getHeaders()::set);

        response.getHeaders().setContentLength(body.length);
        return response.writeWith(Mono.just(response.bufferFactory().wrap(body)));
    }

    private static Mono<Void> send(ServerWebExchange exchange, Copy copy) {
        ServerHttpResponse response = exchange.getResponse();
        byte[] body = copy.answer(
                exchange.getRequest().getHeaders().getFirst(HttpHeaders.IF_NONE_MATCH),
                (name, value) -> response.getHeaders().set(name.toString(), value.toString()));
        response.setRawStatusCode(body == null ? 304 : 200);
        return body == null
                ? response.setComplete()
                : response.writeWith(Mono.just(response.bufferFactory().wrap(body)));
    }
}
