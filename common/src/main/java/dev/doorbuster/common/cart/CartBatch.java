package dev.doorbuster.common.cart;

import dev.doorbuster.common.attempt.AttemptBatch;
import dev.doorbuster.common.problem.Problem;
import java.util.List;

/**
 * Concurrent reads of carts, as gateways that do not know of {@link dev.doorbuster.common.batch.RequestBatch} send them.
 * The reply has one line each: the priced cart, or nothing where the gateway is to send the request on by itself.
 */
public record CartBatch(List<String> authorizations) {
    public static final String PATH = "/internal/carts";

    public CartBatch {
        if (authorizations == null || authorizations.size() > AttemptBatch.MAX_ATTEMPTS) {
            throw Problem.invalid("A batch needs at most " + AttemptBatch.MAX_ATTEMPTS + " authorizations.")
                    .raise();
        }
    }
}
