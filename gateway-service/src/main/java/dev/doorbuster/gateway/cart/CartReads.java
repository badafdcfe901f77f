package dev.doorbuster.gateway.cart;

import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.common.identity.Access;
import dev.doorbuster.gateway.lanes.Lanes;
import java.util.Map;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Reads a cart in a batch. Kept for programs that call it.
 *
 * @deprecated the gateway sends reads of carts through {@link Lanes}
 */
@Deprecated
@Component
public class CartReads {
    private final Lanes lanes;

    CartReads(Lanes lanes) {
        this.lanes = lanes;
    }

    /** The priced cart as JSON, or no bytes if it must be asked for by the ordinary route. */
    public Mono<byte[]> read(String authorization) {
        var request = new RequestBatch.Member(
                "GET " + Access.CART, "", Map.of(RequestBatch.Member.AUTHORIZATION, authorization), "");
        return lanes.ask(RequestBatch.Kind.CART_READS, request)
                .map(answer -> answer.status() == 200 ? answer.body(null) : new byte[0]);
    }
}
