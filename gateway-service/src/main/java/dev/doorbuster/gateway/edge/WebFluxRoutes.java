package dev.doorbuster.gateway.edge;

import dev.doorbuster.common.tracing.Traceparents;
import java.util.function.UnaryOperator;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.HttpHandler;
import org.springframework.http.server.reactive.ReactorHttpHandlerAdapter;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Hands a checked request to WebFlux, which has the routes to the services, the gateway's own routes and the files. */
@Component
class WebFluxRoutes {
    private static final DefaultDataBufferFactory BUFFERS = DefaultDataBufferFactory.sharedInstance;

    /** Looked up on first use, because the server's routes are built before WebFlux is. */
    private final SingletonSupplier<HttpHandler> webFlux;

    WebFluxRoutes(ObjectProvider<HttpHandler> webFlux) {
        this.webFlux = SingletonSupplier.of(webFlux::getObject);
    }

    Mono<Void> serveFile(ClientCall call, String path) {
        boolean docs = path.equals("/docs") || path.equals("/docs/");
        return handOver(
                call,
                request -> docs ? request.mutate().path("/docs/index.html").build() : request);
    }

    /** Since the body is in memory, the request can be sent again to another instance. */
    Mono<Void> forward(ClientCall call, byte[] body) {
        ConnectionLimits.proxying(call.channel(), false);
        return handOver(call, request -> {
            var whole = new WithBody(request, Flux.defer(() -> Flux.just(BUFFERS.wrap(body))));
            whole.getHeaders().remove(HttpHeaders.TRANSFER_ENCODING);
            whole.getHeaders().setContentLength(body.length);
            return whole;
        });
    }

    /**
     * Passes a file on as it comes, and no faster than the service takes it. A failure cuts the connection to
     * the service, which then keeps nothing of it.
     */
    Mono<Void> stream(ClientCall call, int maxBytes) {
        ConnectionLimits.proxying(call.channel(), true);
        Flux<DataBuffer> parts = call.bodyParts(maxBytes).map(BUFFERS::wrap);
        return handOver(call, request -> new WithBody(request, parts));
    }

    private Mono<Void> handOver(ClientCall call, UnaryOperator<ServerHttpRequest> change) {
        // Only the gateway may ask a service for a span.
        call.headers().remove(Traceparents.HEADER);
        String traceparent = call.trace().passOn();
        if (!traceparent.isEmpty()) {
            call.headers().set(Traceparents.HEADER, traceparent);
        }
        HttpHandler handler = (request, response) -> {
            response.beforeCommit(() -> Mono.fromRunnable(call::answered));
            return webFlux.obtain().handle(change.apply(request), response);
        };
        return new ReactorHttpHandlerAdapter(handler).apply(call.request(), call.response());
    }

    private static final class WithBody extends ServerHttpRequestDecorator {
        private final HttpHeaders headers;
        private final Flux<DataBuffer> body;

        WithBody(ServerHttpRequest request, Flux<DataBuffer> body) {
            super(request);
            this.body = body;
            this.headers = HttpHeaders.copyOf(request.getHeaders());
            headers.remove(HttpHeaders.EXPECT);
        }

        @Override
        public HttpHeaders getHeaders() {
            return headers;
        }

        @Override
        public Flux<DataBuffer> getBody() {
            return body;
        }
    }
}
