package dev.doorbuster.order.events;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.doorbuster.common.request.StrictJson;
import java.time.Instant;
import tools.jackson.databind.JsonNode;

/** An event as the feed lists it and as it is pushed. {@code position} counts from 1, without gaps. */
record Event(@JsonIgnore long position, String id, String type, Instant at, JsonNode data) {
    String toJson() {
        return StrictJson.MAPPER.writeValueAsString(this);
    }
}
