package dev.doorbuster.cli.rehearsal.traffic;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** One request, which can be sent again unchanged. */
public record Call(
        Step step,
        String method,
        String path,
        Map<String, String> headers,
        @Nullable String body) {

    public static Call get(Step step, String path) {
        return new Call(step, "GET", path, Map.of(), null);
    }

    public static Call post(Step step, String path) {
        return new Call(step, "POST", path, Map.of(), null);
    }

    public static Call put(Step step, String path) {
        return new Call(step, "PUT", path, Map.of(), null);
    }

    public Call header(String name, String value) {
        var more = new HashMap<>(headers);
        more.put(name, value);
        return new Call(step, method, path, more, body);
    }

    public Call bearer(String token) {
        return header("Authorization", "Bearer " + token);
    }

    public Call key(String idempotencyKey) {
        return header("Idempotency-Key", idempotencyKey);
    }

    public Call json(Map<String, ?> fields) {
        return new Call(step, method, path, headers, JsonMapper.shared().writeValueAsString(fields));
    }
}
