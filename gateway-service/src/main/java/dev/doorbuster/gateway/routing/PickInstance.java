package dev.doorbuster.gateway.routing;

import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.problem.RequestId;
import java.net.URI;
import java.util.function.Function;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.filter.RouteToRequestUrlFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.Ordered;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Replaces the service's name in a routed request's URL with one of its instances. */
@Component
class PickInstance implements GlobalFilter, Ordered {
    private static final String URL = ServerWebExchangeUtils.GATEWAY_REQUEST_URL_ATTR;
    private static final Problem IMPORT_UNKNOWN = new Problem(
            503,
            "UNAVAILABLE",
            "The inventory service did not answer. The outcome is unknown: repeat the import with the same"
                    + " Idempotency-Key. If it had none and changes stock, first look at a product's movements.",
            1);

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
        Function<URI, Mono<Void>> send = instance -> {
            ServerWebExchangeUtils.reset(exchange);
            exchange.getAttributes().put(URL, instance.resolve(target));
            return chain.filter(exchange);
        };
        Route route = exchange.getRequiredAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR);
        boolean once = Routes.isUpload(route);
        Upstream upstream = upstreams.named(service);
        return (once ? upstream.callOnce(send) : upstream.call(send)).onErrorMap(fault -> {
            // A streamed body that is too large or breaks off is no fault of the service.
            if (NestedExceptionUtils.getMostSpecificCause(fault) instanceof ProblemException refused) {
                return refused;
            }
            RequestId.logging(
                    exchange.getRequest().getHeaders().getFirst(RequestId.HEADER),
                    () -> faults.warn("The " + service + " service did not answer", fault));
            boolean imports = route.getId().equals(Routes.IMPORT);
            return (imports ? IMPORT_UNKNOWN : Problem.unavailable("The " + service + " service")).raise();
        });
    }
}
