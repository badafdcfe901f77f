package dev.doorbuster.gateway.routing;

import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpMethod;

/** Entries and purchases are not here: they travel in batches. */
@Configuration(proxyBeanMethods = false)
class Routes {
    private static final String API = "/api/v1";

    @Bean
    RouteLocator serviceRoutes(RouteLocatorBuilder builder) {
        return builder.routes()
                .route(
                        "public-sales",
                        route -> route.method(HttpMethod.GET, HttpMethod.HEAD)
                                .and()
                                .path(API + "/sales/**")
                                .uri("http://seckill"))
                .route(
                        "admin-sales",
                        route -> route.path(API + "/admin/sales/**").uri("http://seckill"))
                .route(
                        "products",
                        route -> route.path(API + "/products/**", API + "/admin/products/**")
                                .uri("http://inventory"))
                .route(
                        "orders",
                        route -> route.path(
                                        API + "/orders/**",
                                        API + "/webhooks/**",
                                        API + "/sandbox/**",
                                        API + "/admin/orders/**",
                                        API + "/admin/refunds/**",
                                        API + "/admin/writer")
                                .uri("http://order"))
                .build();
    }
}
