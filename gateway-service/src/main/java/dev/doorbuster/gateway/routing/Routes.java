package dev.doorbuster.gateway.routing;

import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.gateway.ratelimit.ClientAddress;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder;
import org.springframework.cloud.gateway.support.RouteMetadataUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Says which service each path goes to. Entries and purchases are not here: they always travel in batches. */
@Configuration(proxyBeanMethods = false)
class Routes {
    static final String IMPORT = "import";
    private static final String PICTURE_UPLOAD = "picture-upload";

    private static final String API = "/api/v1";
    /** Counted from the start of the upload, which may take 5 minutes. */
    private static final Duration UPLOAD_LIMIT = Duration.ofMinutes(8);
    /** The carts' statement reads all orders, which takes over 10 s for a million. */
    private static final Duration CART_STATEMENT_LIMIT = Duration.ofMinutes(1);

    @Bean
    RouteLocator serviceRoutes(RouteLocatorBuilder builder, RoutingSettings settings, ClientAddress addresses) {
        RouteLocatorBuilder.Builder routes = builder.routes();
        // The first route that matches is taken. The order service has all exports, so it also lists a promotion's
        // codes.
        routes.route(
                "codes",
                route -> route.method(HttpMethod.GET, HttpMethod.HEAD)
                        .and()
                        .path(API + "/admin/promotions/*/codes")
                        .uri("http://order"));
        if (!settings.cartUrls().isEmpty()) {
            routes.route(
                            SeparateConnections.CART_EVENTS,
                            route -> route.path(API + "/cart/events").uri("http://cart"))
                    .route(
                            "cart",
                            route -> route.path(API + "/cart/**", API + "/guest-tokens", API + "/admin/promotions/**")
                                    .filters(filters -> filters.filter(Routes::keyAdditions))
                                    .uri("http://cart"));
        }
        routes.route(
                "public-sales",
                route -> route.method(HttpMethod.GET, HttpMethod.HEAD)
                        .and()
                        .path(API + "/sales/**")
                        .uri("http://seckill"));
        routes.route(
                "tickets",
                route -> route.method(HttpMethod.PUT, HttpMethod.DELETE)
                        .and()
                        .path(API + "/sales/*/entry")
                        .uri("http://seckill"));
        routes.route(
                IMPORT,
                route -> route.method(HttpMethod.POST)
                        .and()
                        .path(false, Bounds.IMPORT_PATH, Bounds.SHIPMENTS_IMPORT_PATH)
                        .metadata(RouteMetadataUtils.RESPONSE_TIMEOUT_ATTR, UPLOAD_LIMIT.toMillis())
                        .uri("http://inventory"));
        routes.route(
                PICTURE_UPLOAD,
                route -> route.method(HttpMethod.POST)
                        .and()
                        .path(false, Bounds.PICTURE_UPLOAD_PATH)
                        .metadata(RouteMetadataUtils.RESPONSE_TIMEOUT_ATTR, UPLOAD_LIMIT.toMillis())
                        .uri("http://inventory"));
        routes.route(
                "cart-statement",
                route -> route.path(API + "/admin/cart-orders/statement")
                        .metadata(RouteMetadataUtils.RESPONSE_TIMEOUT_ATTR, CART_STATEMENT_LIMIT.toMillis())
                        .uri("http://order"));
        routes.route(
                SeparateConnections.WAITS_FOR_PROVIDER,
                route -> route.path(API + "/orders/*/payments/**", API + "/orders/*/cancel")
                        .filters(filters -> filters.filter(namingClient(addresses)))
                        .uri("http://order"));
        add(routes, "order", "/admin/sales/*/statement", "/admin/sales/*/extend-payments");
        add(routes, "seckill", "/admin/sales/**", "/admin/campaigns/**");
        add(routes, "order", "/admin/diagnosis/stores", "/admin/diagnosis/providers", "/admin/diagnosis/mail");
        add(routes, "inventory", "/products/**", "/admin/products/**", "/categories", "/admin/categories");
        add(routes, "inventory", "/images/**", "/admin/images", "/admin/shop");
        add(routes, "order", "/admin/event-receivers/**", "/admin/mails");
        add(routes, "order", "/orders/**", "/tickets", "/webhooks/**", "/sandbox/**");
        add(routes, "order", "/admin/orders/**", "/admin/payments", "/admin/refunds/**", "/admin/events/**");
        add(routes, "order", "/admin/writer");
        add(routes, "order", "/admin/disputes/**", "/admin/reconciliations/**", "/admin/differences/**");
        add(routes, "order", "/admin/shipping-profiles/**", "/admin/cart-orders/**", "/admin/buyers/**");
        return routes.build();
    }

    /** An upload is passed on as it comes, so it cannot be sent a second time. */
    static boolean isUpload(Route route) {
        return route.getId().equals(IMPORT) || route.getId().equals(PICTURE_UPLOAD);
    }

    private static void add(RouteLocatorBuilder.Builder routes, String service, String... paths) {
        String[] patterns = Stream.of(paths).map(API::concat).toArray(String[]::new);
        routes.route(paths[0], route -> route.path(patterns).uri("http://" + service));
    }

    /** WeChat Pay wants the buyer's address, and only the gateway knows which proxies to believe. */
    private static GatewayFilter namingClient(ClientAddress addresses) {
        return (exchange, chain) -> {
            ServerHttpRequest request = exchange.getRequest();
            InetAddress client = addresses.of(
                    Objects.requireNonNull(request.getRemoteAddress()).getAddress(),
                    request.getHeaders().getOrEmpty("X-Forwarded-For"));
            return chain.filter(exchange.mutate()
                    .request(named -> named.header("Doorbuster-Client-Address", NetUtil.toAddressString(client)))
                    .build());
        };
    }

    /** A request may be sent again to another instance, so an addition that has no key is given one. */
    private static Mono<Void> keyAdditions(ServerWebExchange exchange, GatewayFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        if (!request.getURI().getPath().equals(API + "/cart/items")
                || request.getHeaders().containsHeader(IdempotencyKey.HEADER)) {
            return chain.filter(exchange);
        }
        return chain.filter(exchange.mutate()
                .request(keyed -> keyed.header(IdempotencyKey.HEADER, Ids.random("")))
                .build());
    }
}
