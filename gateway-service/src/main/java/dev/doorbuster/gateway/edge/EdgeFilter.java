package dev.doorbuster.gateway.edge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.attempt.Attempt;
import dev.doorbuster.common.attempt.Purchase;
import dev.doorbuster.common.identity.Access;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.identity.TokenVerifier;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.gateway.rush.AttemptPath;
import dev.doorbuster.gateway.rush.Rush;
import java.time.Clock;
import java.time.Instant;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Size, then identity, then what the gateway can answer itself; the rest goes on to the routes. */
@Component
class EdgeFilter implements WebFilter {
    private static final Logger log = LoggerFactory.getLogger(EdgeFilter.class);

    private final TokenVerifier tokens;
    private final Rush rush;
    private final Clock clock;

    EdgeFilter(TokenVerifier tokens, Rush rush, Clock clock) {
        this.tokens = tokens;
        this.rush = rush;
        this.clock = clock;
    }

    private record ServerTime(Instant now, long epochMillis) {}

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        return Mono.defer(() -> handle(exchange, chain))
                .onErrorResume(
                        fault -> !exchange.getResponse().isCommitted(),
                        fault -> send(exchange, Answer.of(problemOf(fault))));
    }

    private Mono<Void> handle(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        String method = request.getMethod().name();
        String path = request.getURI().getRawPath();
        if (!path.startsWith("/api/")) {
            return chain.filter(path.equals("/docs") || path.equals("/docs/") ? docs(exchange) : exchange);
        }
        RequestShape.check(path, request.getHeaders().getContentLength());
        if (path.equals("/api/v1/time") && (method.equals("GET") || method.equals("HEAD"))) {
            long nowMs = clock.millis();
            return send(exchange, Answer.of(200, new ServerTime(Instant.ofEpochMilli(nowMs), nowMs)));
        }
        Access access = Access.of(method, path);
        if (access != Access.PUBLIC) {
            String authorization =
                    Objects.requireNonNullElse(request.getHeaders().getFirst("Authorization"), "");
            Caller caller = tokens.verify(authorization);
            access.check(caller);
            AttemptPath attempt = method.equals("POST") ? AttemptPath.parse(path) : null;
            if (attempt != null) {
                return rush.answer(attempt.saleId(), caller, () -> read(attempt, authorization, request))
                        .flatMap(answer -> send(exchange, answer));
            }
        }
        return BufferedRequest.of(request)
                .flatMap(buffered ->
                        chain.filter(exchange.mutate().request(buffered).build()));
    }

    private static Mono<Attempt> read(AttemptPath path, String authorization, ServerHttpRequest request) {
        String entry = path.entry();
        if (entry == null) {
            return Mono.just(new Attempt(authorization, null));
        }
        IdempotencyKey key = IdempotencyKey.fromHeader(request.getHeaders().getFirst(IdempotencyKey.HEADER));
        return BufferedRequest.body(request).map(body -> new Attempt(authorization, Purchase.parse(entry, key, body)));
    }

    private static ServerWebExchange docs(ServerWebExchange exchange) {
        return exchange.mutate()
                .request(request -> request.path("/docs/index.html"))
                .build();
    }

    private static Problem problemOf(Throwable fault) {
        if (fault instanceof ProblemException raised) {
            return raised.problem();
        }
        if (fault instanceof ErrorResponse refused && refused.getStatusCode().is4xxClientError()) {
            return Problem.ofStatus(
                    refused.getStatusCode().value(),
                    String.valueOf(refused.getBody().getDetail()));
        }
        log.error("Unexpected fault", fault);
        return Problem.internal();
    }

    private static Mono<Void> send(ServerWebExchange exchange, Answer answer) {
        ServerHttpResponse response = exchange.getResponse();
        response.setRawStatusCode(answer.status());
        answer.headers(response.getHeaders()::set);
        byte[] body = answer.json().getBytes(UTF_8);
        response.getHeaders().setContentLength(body.length);
        return response.writeWith(Mono.just(response.bufferFactory().wrap(body)));
    }
}
