package dev.doorbuster.common.web;

import dev.doorbuster.common.problem.RequestId;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.slf4j.MDC;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Puts the request's id, which is the gateway's or a new one, on the answer and on every log line for the request. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class RequestIdFilter extends OncePerRequestFilter {
    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        MDC.put(RequestId.FIELD, identify(request, response));
        try {
            chain.doFilter(request, response);
        } finally {
            MDC.remove(RequestId.FIELD);
        }
    }

    /** A stream ends, or fails, in a dispatch of its own. */
    @Override
    protected boolean shouldNotFilterAsyncDispatch() {
        return false;
    }

    private static String identify(HttpServletRequest request, HttpServletResponse response) {
        String given = request.getHeader(RequestId.HEADER);
        if (request.getRequestURI().startsWith("/internal/")) {
            return RequestId.keptOrNewForBatch(given);
        }
        String earlier = response.getHeader(RequestId.HEADER);
        String id = earlier == null ? RequestId.keptOrNew(given) : earlier;
        response.setHeader(RequestId.HEADER, id);
        return id;
    }
}
