package dev.doorbuster.gateway.routing;

import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.problem.Problem;
import java.net.URI;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.filter.RouteToRequestUrlFilter;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.Ordered;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Replaces the service's name in a routed request's URL with one of its instances. */
@Component
class PickInstance implements GlobalFilter, Ordered {
    private static final String URL = ServerWebExchangeUtils.GATEWAY_REQUEST_URL_ATTR;

    private final FaultLog faults = new FaultLog(PickInstance.class);
    private final Upstreams upstreams;

    PickInstance(Upstreams upstreams) {
        this.upstreams = upstreams;
    }

    @Override
    public int getOrder() {
        return RouteToRequestUrlFilter.ROUTE_TO_URL_FILTER_ORDER + 1;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        URI routed = exchange.getRequiredAttribute(URL);
        String service = routed.getHost();
        URI asked = exchange.getRequest().getURI();
        String target = asked.getRawPath() + (asked.getRawQuery() == null ? "" : "?" + asked.getRawQuery());
        return upstreams
                .named(service)
                .call(instance -> {
                    ServerWebExchangeUtils.reset(exchange);
                    exchange.getAttributes().put(URL, instance.resolve(target));
                    return chain.filter(exchange);
                })
                .onErrorMap(fault -> {
                    faults.warn("The " + service + " service did not answer", fault);
                    return Problem.unavailable("The " + service + " service").raise();
                });
    }
}
