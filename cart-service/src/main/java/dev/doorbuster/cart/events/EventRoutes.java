package dev.doorbuster.cart.events;

import dev.doorbuster.common.identity.Access;
import dev.doorbuster.common.identity.Caller;
import java.io.IOException;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;

@RestController
class EventRoutes {
    private final CartStreams streams;

    EventRoutes(CartStreams streams) {
        this.streams = streams;
    }

    @GetMapping(Access.CART + "/events")
    ResponseEntity<SseEmitter> events(Caller shopper) throws IOException {
        // Otherwise nginx holds events back until its buffer is full.
        return ResponseEntity.ok().header("X-Accel-Buffering", "no").body(streams.open(shopper));
    }
}
