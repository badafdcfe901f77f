package dev.doorbuster.common.attempt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.RequestId;
import dev.doorbuster.common.request.StrictJson;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A finished HTTP answer for one caller, which the gateway passes on without reading it. */
public record Answer(int status, String json, int retryAfterSeconds) {

    public static Answer of(int status, Object body) {
        return new Answer(status, StrictJson.MAPPER.writeValueAsString(body), 0);
    }

    public static Answer of(Problem problem) {
        return new Answer(problem.status(), problem.toJson(), problem.retryAfterSeconds());
    }

    /** The bytes to send. A problem is often rendered once for many requests, so the request's id is appended here. */
    public byte[] body(@Nullable String requestId) {
        if (status < 400 || requestId == null) {
            return json.getBytes(UTF_8);
        }
        return (json.substring(0, json.length() - 1) + ",\"" + RequestId.FIELD + "\":\"" + requestId + "\"}")
                .getBytes(UTF_8);
    }

    public void headers(BiConsumer<String, String> set) {
        set.accept("Content-Type", status < 400 ? "application/json" : "application/problem+json");
        set.accept("Cache-Control", "no-store");
        if (status == 401) {
            set.accept("WWW-Authenticate", "Bearer");
        }
        if (retryAfterSeconds > 0) {
            set.accept("Retry-After", Integer.toString(retryAfterSeconds));
        }
    }
}
