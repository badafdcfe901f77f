package dev.doorbuster.gateway.edge;

import dev.doorbuster.gateway.tracing.EndedRequest;
import dev.doorbuster.gateway.tracing.RequestTrace;
import dev.doorbuster.gateway.tracing.SlowRequests;
import dev.doorbuster.gateway.tracing.TraceSampler;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Tells of single requests: in a trace if they are sampled, and in the log if they are slow. */
@Component
record RequestReports(TraceSampler sampler, SlowRequests slow) {
    void begin(ClientCall call, Target target, long startNanos) {
        String kind = sampler.isOn() ? target.kind() : null;
        if (kind != null) {
            call.traceWith(sampler.candidate(kind, call.headers().get("traceparent"), startNanos));
        }
    }

    void end(ClientCall call, Target target, long startNanos) {
        // The time ends where the answer begins, so a long download is not slow. An upload's time is mostly its
        // sender's.
        long durationMs = TimeUnit.NANOSECONDS.toMillis(call.answeredNanos() - startNanos);
        boolean isSlow = slow.isSlow(durationMs) && target.kind() != null && !target.isUpload();
        RequestTrace trace = call.trace();
        if (trace.isNone() && !isSlow) {
            return;
        }
        int status = call.response().hasSentHeaders() ? call.response().status().code() : 0;
        Supplier<EndedRequest> ended = () -> new EndedRequest(call.id(), call.method(), target.path(), status);
        String traceId = call.wasToldSoldOut() ? "" : trace.end(ended);
        if (isSlow) {
            slow.log(ended, durationMs, traceId);
        }
    }
}
