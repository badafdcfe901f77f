package dev.doorbuster.cart.metrics;

import dev.doorbuster.common.batch.Outcomes;
import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;

/** Counts the requests that are refused for lack of stock. It only watches exceptions, and answers none. */
@Component
public class StockFailures implements HandlerExceptionResolver, Ordered {
    private final Counter atEdit;
    private final Counter atCheckout;

    StockFailures(MeterRegistry metrics) {
        this.atEdit = metrics.counter("doorbuster.cart.stock.failures", "at", "edit");
        this.atCheckout = metrics.counter("doorbuster.cart.stock.failures", "at", "checkout");
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public @Nullable ModelAndView resolveException(
            HttpServletRequest request, HttpServletResponse response, @Nullable Object handler, Exception fault) {
        if (fault instanceof ProblemException refusal && isForStock(refusal.problem())) {
            (request.getRequestURI().endsWith("/cart/checkout") ? atCheckout : atEdit).increment();
        }
        return null;
    }

    /** Counts the refusals of a batch, which are values and not exceptions. */
    public <T> Outcomes<T> counted(RequestBatch.Kind kind, Outcomes<T> outcomes) {
        long refused =
                outcomes.problems().stream().filter(StockFailures::isForStock).count();
        (kind == RequestBatch.Kind.CHECKOUTS ? atCheckout : atEdit).increment((double) refused);
        return outcomes;
    }

    private static boolean isForStock(Problem problem) {
        return problem.code().equals("INSUFFICIENT_STOCK");
    }
}
