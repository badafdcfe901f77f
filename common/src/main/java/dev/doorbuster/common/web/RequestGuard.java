package dev.doorbuster.common.web;

import dev.doorbuster.common.attempt.AttemptBatch;
import dev.doorbuster.common.identity.Access;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.identity.TokenVerifier;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Bounds;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.http.HttpHeaders;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;

/** Repeats the gateway's checks, so that reaching a service directly gives no more than the gateway would. */
final class RequestGuard implements HandlerInterceptor {
    private final TokenVerifier tokens;

    RequestGuard(TokenVerifier tokens) {
        this.tokens = tokens;
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        // The rule goes by the matched route, not the raw path, so no spelling of a path can get another rule.
        String route = String.valueOf(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE));
        int bodyBytes = Bounds.bodyBytes(request.getMethod(), route);
        // A route that takes a file counts its bytes as they come.
        boolean streamed = bodyBytes > Bounds.BODY_BYTES;
        int limitBytes = route.startsWith("/internal/") ? AttemptBatch.MAX_BYTES : bodyBytes;
        if (request.getContentLengthLong() > limitBytes) {
            throw Problem.tooLarge(limitBytes).raise();
        }
        if (!streamed && request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null) {
            throw Problem.ofStatus(411, "Send Content-Length, or go through the gateway.")
                    .raise();
        }
        Access access = Access.of(request.getMethod(), route);
        if (access != Access.PUBLIC) {
            access.check(caller(request));
            response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        }
        return true;
    }

    Caller caller(HttpServletRequest request) {
        if (request.getAttribute(Caller.class.getName()) instanceof Caller known) {
            return known;
        }
        Caller caller = tokens.identify(request.getHeader(HttpHeaders.AUTHORIZATION));
        request.setAttribute(Caller.class.getName(), caller);
        return caller;
    }
}
