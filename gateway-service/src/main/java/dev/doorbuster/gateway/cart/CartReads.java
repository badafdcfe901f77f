package dev.doorbuster.gateway.cart;

import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.gateway.lanes.Lanes;
import java.util.Map;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Reads a cart in a batch, for a caller that has no HTTP request to pass on. */
@Component
public class CartReads {
    private final Lanes lanes;

    CartReads(Lanes lanes) {
        this.lanes = lanes;
    }

    /** The priced cart as JSON, or no bytes if it must be asked for by the ordinary route. */
    public Mono<byte[]> read(String authorization) {
        var request = new RequestBatch.Member("", Map.of(RequestBatch.Member.AUTHORIZATION, authorization), "");
        return lanes.ask(RequestBatch.Kind.CART_READS, request)
                .map(answer -> answer.status() == 200 ? answer.body(null) : new byte[0]);
    }
}
