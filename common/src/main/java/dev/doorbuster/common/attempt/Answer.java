package dev.doorbuster.common.attempt;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.StrictJson;
import java.util.function.BiConsumer;

/** A finished HTTP answer for one caller, which the gateway passes on without reading it. */
public record Answer(int status, String json, int retryAfterSeconds) {

    public static Answer of(int status, Object body) {
        return new Answer(status, StrictJson.MAPPER.writeValueAsString(body), 0);
    }

    public static Answer of(Problem problem) {
        return new Answer(problem.status(), problem.toJson(), problem.retryAfterSeconds());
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
