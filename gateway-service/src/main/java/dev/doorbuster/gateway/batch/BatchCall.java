package dev.doorbuster.gateway.batch;

import dev.doorbuster.common.problem.RequestId;
import io.netty.handler.codec.http.HttpHeaders;
import reactor.core.publisher.Mono;
import reactor.util.context.ContextView;

/** Reads the request ids of a batch's members from the Reactor context, where {@link Batcher} puts them. */
public final class BatchCall {
    private BatchCall() {}

    public static String requestIds(ContextView context) {
        return context.hasKey(RequestId.FIELD) ? context.get(RequestId.FIELD) : "";
    }

    /** For {@code HttpClient.headersWhen}. */
    public static Mono<HttpHeaders> withRequestIds(HttpHeaders headers) {
        return Mono.deferContextual(context -> Mono.just(headers.set(RequestId.HEADER, requestIds(context))));
    }
}
