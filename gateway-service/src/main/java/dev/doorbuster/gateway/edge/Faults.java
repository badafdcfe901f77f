package dev.doorbuster.gateway.edge;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.problem.RequestId;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Turns an exception into a problem document. It is also a filter, because WebFlux lets no exception out. */
@Component
class Faults implements WebFilter {
    private static final Logger log = LoggerFactory.getLogger(Faults.class);

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpResponse response = exchange.getResponse();
        return chain.filter(exchange).onErrorResume(fault -> !response.isCommitted(), fault -> {
            // A request to the management port has no id yet.
            String id = RequestId.keptOrNew(exchange.getRequest().getHeaders().getFirst(RequestId.HEADER));
            Answer answer = answer(fault, id);
            response.setRawStatusCode(answer.status());
            answer.headers(response.getHeaders()::set);
            byte[] body = answer.body(id);
            response.getHeaders().setContentLength(body.length);
            return response.writeWith(Mono.just(response.bufferFactory().wrap(body)));
        });
    }

    static Answer answer(Throwable fault, String requestId) {
        if (fault instanceof ProblemException raised) {
            return Answer.of(raised.problem());
        }
        if (fault instanceof ErrorResponse refused && refused.getStatusCode().is4xxClientError()) {
            return Answer.of(Problem.ofStatus(
                    refused.getStatusCode().value(),
                    String.valueOf(refused.getBody().getDetail())));
        }
        RequestId.logging(requestId, () -> log.error("Unexpected fault", fault));
        return Answer.of(Problem.internal());
    }
}
