package dev.doorbuster.common.web;

import dev.doorbuster.common.identity.Access;
import dev.doorbuster.common.identity.AdminLog;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.request.StrictJson;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.http.server.ServletServerHttpResponse;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyAdvice;
import tools.jackson.databind.JsonNode;

/**
 * Logs every admin's change, also on routes that are added later. It runs after {@link RequestGuard} has set the
 * caller.
 */
@ControllerAdvice
class AdminChanges implements HandlerInterceptor, ResponseBodyAdvice<Object> {
    private static final String CREATED_ID = AdminChanges.class.getName();

    @Override
    public boolean supports(MethodParameter returned, Class<? extends HttpMessageConverter<?>> converter) {
        return true;
    }

    @Override
    public @Nullable Object beforeBodyWrite(
            @Nullable Object body,
            MethodParameter returned,
            MediaType type,
            Class<? extends HttpMessageConverter<?>> converter,
            ServerHttpRequest request,
            ServerHttpResponse response) {
        if (body != null
                && response instanceof ServletServerHttpResponse answer
                && answer.getServletResponse().getStatus() == 201
                && request instanceof ServletServerHttpRequest asked
                && changedBy(asked.getServletRequest()) != null) {
            JsonNode created = body instanceof byte[] json
                    ? StrictJson.MAPPER.readTree(json)
                    : StrictJson.MAPPER.valueToTree(body);
            if (created.hasNonNull("id")) {
                asked.getServletRequest()
                        .setAttribute(CREATED_ID, created.path("id").asString(""));
            }
        }
        return body;
    }

    @Override
    public void afterCompletion(
            HttpServletRequest request, HttpServletResponse response, Object handler, @Nullable Exception fault) {
        Caller admin = changedBy(request);
        if (admin != null) {
            // The rest of a query is left out: a careless client could put its token there.
            boolean dryRun = String.valueOf(request.getQueryString()).matches("(.*&)?dryRun=(?i:true)(&.*)?");
            AdminLog.write(
                    admin,
                    request.getMethod(),
                    request.getRequestURI() + (dryRun ? "?dryRun=true" : ""),
                    fault == null ? response.getStatus() : 500,
                    (String) request.getAttribute(CREATED_ID));
        }
    }

    private static @Nullable Caller changedBy(HttpServletRequest request) {
        if (!(request.getAttribute(Caller.class.getName()) instanceof Caller caller) || !caller.admin()) {
            return null;
        }
        String route = String.valueOf(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE));
        // This is the only buyer's route on which an admin may change another buyer's order.
        boolean readdresses = request.getMethod().equals("PUT") && route.endsWith("/shipping-address");
        return readdresses || Access.of(request.getMethod(), route) == Access.ADMIN_WRITE ? caller : null;
    }
}
