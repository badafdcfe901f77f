package dev.doorbuster.gateway.routing;

import java.util.Map;
import java.util.Objects;
import org.springframework.stereotype.Component;

@Component
public class Upstreams {
    private final Map<String, Upstream> byName;

    Upstreams(RoutingSettings settings) {
        this.byName = Map.of(
                "seckill", new Upstream("seckill", settings.seckillUrls()),
                "order", new Upstream("order", settings.orderUrls()),
                "inventory", new Upstream("inventory", settings.inventoryUrls()));
    }

    public Upstream named(String service) {
        return Objects.requireNonNull(byName.get(service), service);
    }
}
