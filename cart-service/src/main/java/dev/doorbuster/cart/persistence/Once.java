package dev.doorbuster.cart.persistence;

import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.request.StrictJson;

/** Names a change that must be made only once, however often it is asked for. */
public record Once(String id, String fingerprint) {
    public static Once of(String key, Object request) {
        return new Once(
                Ids.hash(key),
                Ids.hash(StrictJson.MAPPER.writeValueAsString(request)).substring(0, 16));
    }
}
