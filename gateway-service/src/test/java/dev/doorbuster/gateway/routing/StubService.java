package dev.doorbuster.gateway.routing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.doorbuster.common.request.Ids;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.cloud.gateway.config.HttpClientProperties;

/** An instance of a service on loopback, which answers as the test says and notes what it was asked. */
public final class StubService implements AutoCloseable {
    public record Reply(int status, String body) {}

    public final List<String> asked = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private volatile Function<String, Reply> replies;

    /** {@code replies} gets the request's target and body, with a space between them. */
    public StubService(Function<String, Reply> replies) throws IOException {
        this.replies = replies;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            String request = exchange.getRequestURI() + " "
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            asked.add(request);
            Reply reply = this.replies.apply(request);
            byte[] body = reply.body().getBytes(UTF_8);
            exchange.getResponseHeaders().set("ETag", '"' + Ids.hash(reply.body()) + '"');
            exchange.sendResponseHeaders(reply.status(), body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
    }

    public void answer(Function<String, Reply> fromNowOn) {
        replies = fromNowOn;
    }

    /** Every service has these instances. */
    public static Upstreams upstreams(StubService... instances) {
        List<URI> urls = Stream.of(instances)
                .map(instance -> URI.create(
                        "http://127.0.0.1:" + instance.server.getAddress().getPort()))
                .toList();
        HttpClientProperties http = new HttpClientProperties();
        http.getPool().setMaxConnections(500);
        return new Upstreams(new RoutingSettings(urls, urls, urls, urls), new SimpleMeterRegistry(), http);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
