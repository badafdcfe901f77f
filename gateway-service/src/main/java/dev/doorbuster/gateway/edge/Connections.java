package dev.doorbuster.gateway.edge;

import com.sun.net.httpserver.HttpServer;
import dev.doorbuster.gateway.cors.AllowedOrigins;
import org.springframework.stereotype.Component;

/** Adds the gateway's own handlers to each new connection. */
@Component
class Connections implements NettyServerCustomizer {
    private final AllowedOrigins origins;

    Connections(AllowedOrigins origins) {
        this.origins = origins;
    }

    @Override
    public HttpServer apply(HttpServer server) {
        return server.doOnChannelInit((observer, channel, address) -> channel.pipeline()
                .addAfter(NettyPipeline.HttpCodec, "answerHeaders", new AnswerHeaders(origins))
                .addAfter(NettyPipeline.HttpCodec, "slowBodies", new SlowBodies()));
    }
}
