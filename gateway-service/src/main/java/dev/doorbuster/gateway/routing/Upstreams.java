package dev.doorbuster.gateway.routing;

import dev.doorbuster.common.batch.Traffic;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.cloud.gateway.config.HttpClientProperties;
import org.springframework.stereotype.Component;
import reactor.netty.resources.LoopResources;

@Component
public class Upstreams {
    /**
     * The services' replies get their own thread. On the buyers' event loops they would wait behind thousands of
     * connections.
     */
    private final LoopResources thread = LoopResources.create("batches", 1, true);

    private final HttpClientProperties http;
    private final Map<String, Upstream> byName;
    private final Map<String, ServiceClient> clients = new ConcurrentHashMap<>();

    Upstreams(RoutingSettings settings, MeterRegistry metrics, HttpClientProperties http) {
        this.http = http;
        this.byName = new HashMap<>(Map.of(
                "seckill", new Upstream("seckill", settings.seckillUrls()),
                "order", new Upstream("order", settings.orderUrls()),
                "inventory", new Upstream("inventory", settings.inventoryUrls())));
        // A shop may run sales alone.
        if (!settings.cartUrls().isEmpty()) {
            byName.put("cart", new Upstream("cart", settings.cartUrls()));
        }
        byName.forEach((service, upstream) -> upstream.reportBreakers(service, metrics));
    }

    public ServiceClient client(String service, Traffic traffic) {
        return clients.computeIfAbsent(
                service + " " + traffic, name -> new ServiceClient(service, traffic, named(service), http, thread));
    }

    /** Searches have connections of their own, so that a crowd of them cannot hold up the products' pages. */
    public ServiceClient searchClient() {
        return clients.computeIfAbsent(
                "searches", name -> new ServiceClient("inventory", Traffic.WATCHING, named("inventory"), http, thread));
    }

    public boolean has(String service) {
        return byName.containsKey(service);
    }

    public Upstream named(String service) {
        return Objects.requireNonNull(byName.get(service), service);
    }
}
