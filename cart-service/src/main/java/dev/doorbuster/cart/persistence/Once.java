package dev.doorbuster.cart.persistence;

import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.request.StrictJson;

/** A change's idempotency key and its request, both hashed. A cart applies each key once. */
public record Once(String id, String fingerprint) {
    public static Once of(String key, Object request) {
        return new Once(
                Ids.hash(key),
                Ids.hash(StrictJson.MAPPER.writeValueAsString(request)).substring(0, 16));
    }
}
