package dev.doorbuster.gateway.routing;

import io.netty.channel.ChannelOption;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.cloud.gateway.config.HttpClientProperties;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.filter.NettyRoutingFilter;
import org.springframework.cloud.gateway.filter.headers.HttpHeadersFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.Ordered;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;

/**
 * Gives each event stream a connection of its own. In the pool, a few hundred open streams would leave none for
 * requests. The cart service limits their number. An upload gets one too: it cannot be sent again if a pooled one
 * turns out to be closed.
 */
@Component
class UnpooledRouting implements GlobalFilter, Ordered {
    static final String ROUTE = "cart-events";

    private final NettyRoutingFilter unpooled;

    UnpooledRouting(ObjectProvider<List<HttpHeadersFilter>> headerFilters, HttpClientProperties properties) {
        HttpClient client =
                HttpClient.newConnection().option(ChannelOption.CONNECT_TIMEOUT_MILLIS, properties.getConnectTimeout());
        this.unpooled = new NettyRoutingFilter(client, headerFilters, properties);
    }

    @Override
    public int getOrder() {
        return NettyRoutingFilter.ORDER - 1;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        Route route = exchange.getRequiredAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR);
        return route.getId().equals(ROUTE) || Routes.isUpload(route)
                ? unpooled.filter(exchange, chain)
                : chain.filter(exchange);
    }
}
