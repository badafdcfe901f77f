package dev.doorbuster.gateway.routing;

import java.net.URI;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

@ConfigurationProperties("doorbuster")
record RoutingSettings(
        @DefaultValue List<URI> seckillUrls,
        @DefaultValue List<URI> orderUrls,
        @DefaultValue List<URI> inventoryUrls,
        @DefaultValue List<URI> cartUrls) {}
