package dev.doorbuster.gateway.pages;

import dev.doorbuster.common.batch.Traffic;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.gateway.routing.Upstreams;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.time.Duration;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Fetches a public document from its service. */
@Component
record PageSource(Upstreams upstreams) {
    /** A larger one is passed through for each request, and never held in memory. */
    private static final int MAX_DOCUMENT_BYTES = 1 << 20;

    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    @SuppressWarnings("ArrayRecordComponent") // It is only handed on.
    record Document(byte[] body, String etag) {}

    /** Empty if the answer is not one to keep. It fails if the service or its stores do not answer. */
    Mono<Document> fetch(PageKey page) {
        return upstreams
                .client(page.service(), Traffic.WATCHING)
                .call((http, instance) -> http.responseTimeout(TIMEOUT)
                        .get()
                        .uri(instance.resolve(page.uri()))
                        .responseSingle((response, body) -> {
                            int status = response.status().code();
                            if (status >= 500 || status == 429) {
                                // An IOException would be retried,
                                // but the next instance would only wait for the same store.
                                return Mono.error(Problem.unavailable("The " + page.service() + " service")
                                        .raise());
                            }
                            String etag = response.responseHeaders().get(HttpHeaderNames.ETAG);
                            int bytes = response.responseHeaders()
                                    .getInt(HttpHeaderNames.CONTENT_LENGTH, Integer.MAX_VALUE);
                            return status == 200 && etag != null && bytes <= MAX_DOCUMENT_BYTES
                                    ? body.asByteArray().map(json -> new Document(json, etag))
                                    : Mono.<Document>empty();
                        }));
    }
}
