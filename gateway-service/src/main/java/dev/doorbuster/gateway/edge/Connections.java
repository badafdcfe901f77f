package dev.doorbuster.gateway.edge;

import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import reactor.netty.NettyPipeline;
import reactor.netty.http.server.HttpServer;
import dev.doorbuster.gateway.cors.AllowedOrigins;
import org.springframework.stereotype.Component;

/** Adds the gateway's own handlers to each new connection. */
@Component
class Connections implements NettyServerCustomizer {
    private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();

    // docs/edge.md adds these up with the gateway's other limits. Direct memory is as large as the heap by default.
    private final MemoryBudget connections = new MemoryBudget("connections and their requests", HEAP_BYTES / 3);
    private final MemoryBudget largeBodies = new MemoryBudget("large request bodies", HEAP_BYTES / 12);
    private final MemoryBudget unreadAnswers = new MemoryBudget("large unread answers", HEAP_BYTES / 4);
    private final AllowedOrigins origins;

    Connections(AllowedOrigins origins) {
        this.origins = origins;
    }

    @Override
    public HttpServer apply(HttpServer server) {
        return server.doOnChannelInit((observer, channel, address) -> {
            ConnectionLimits limits = new ConnectionLimits(connections, largeBodies);
            channel.pipeline()
                    .addBefore(NettyPipeline.HttpCodec, "unreadAnswers", new UnreadAnswers(unreadAnswers))
                    .addBefore(NettyPipeline.HttpCodec, "byteCounter", limits.byteCounter())
                    .addAfter(NettyPipeline.HttpCodec, "answerHeaders", new AnswerHeaders(origins))
                    .addAfter("answerHeaders", "limits", limits);
        });
    }
}
