package dev.doorbuster.common.web;

import dev.doorbuster.common.problem.RequestId;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;

/**
 * Hands a fault in the middle of a streamed answer to Tomcat, which breaks the connection. A problem document would end
 * the answer normally, and the client would take half a file for a whole one.
 */
@Component
class BrokenAnswers implements HandlerExceptionResolver, Ordered {
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public @Nullable ModelAndView resolveException(
            HttpServletRequest request, HttpServletResponse response, @Nullable Object handler, Exception fault) {
        if (response.isCommitted() && !(fault instanceof IOException)) {
            // The message has the request's id, because the thread has lost it by the time Tomcat logs this.
            throw new IllegalStateException(
                    "The answer to " + request.getRequestURI() + ", request " + RequestId.current() + ", broke off",
                    fault);
        }
        return null;
    }
}
