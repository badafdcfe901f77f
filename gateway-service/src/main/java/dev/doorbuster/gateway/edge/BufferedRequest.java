package dev.doorbuster.gateway.edge;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Bounds;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A request whose body has been read within the limits, and can therefore be sent again to another instance. */
final class BufferedRequest extends ServerHttpRequestDecorator {

    private final byte[] body;
    private final HttpHeaders headers;

    private BufferedRequest(ServerHttpRequest request, byte[] body) {
        super(request);
        this.body = body;
        this.headers = HttpHeaders.copyOf(request.getHeaders());
        headers.remove(HttpHeaders.TRANSFER_ENCODING);
        headers.remove(HttpHeaders.EXPECT);
        headers.setContentLength(body.length);
    }

    static ServerHttpRequest of(ServerHttpRequest request, byte[] body) {
        return new BufferedRequest(request, body);
    }

    static Mono<byte[]> body(Flux<? extends DataBuffer> parts) {
        return DataBufferUtils.join(parts, Bounds.BODY_BYTES)
                .map(buffer -> {
                    byte[] bytes = new byte[buffer.readableByteCount()];
                    DataBufferUtils.release(buffer.read(bytes));
                    return bytes;
                })
                .defaultIfEmpty(new byte[0])
                .onErrorMap(fault -> problemOf(fault).raise());
    }

    static Problem problemOf(Throwable fault) {
        if (fault instanceof DataBufferLimitException) {
            return Problem.tooLarge(Bounds.BODY_BYTES);
        }
        return Problem.invalid("The body did not arrive whole.");
    }

    @Override
    public HttpHeaders getHeaders() {
        return headers;
    }

    @Override
    public Flux<DataBuffer> getBody() {
        return Flux.defer(() -> Flux.just(DefaultDataBufferFactory.sharedInstance.wrap(body)));
    }
}
