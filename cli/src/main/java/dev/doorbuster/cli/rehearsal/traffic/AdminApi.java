package dev.doorbuster.cli.rehearsal.traffic;

import dev.doorbuster.cli.host.Failure;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Calls the admin routes and waits for the answers. Paths are below {@code /api/v1/admin}. A refusal is a {@link Failure}. */
public record AdminApi(Traffic traffic, String token) {
    private static final int MAX_PAGES = 500;

    /** A call that is not yet sent and has no token. */
    public static Call call(String method, String path) {
        return new Call(Step.ADMIN, method, "/api/v1/admin" + path, Map.of(), null);
    }

    public JsonNode send(Call call) {
        return traffic.require(call.bearer(token));
    }

    public void sendAll(Stream<Call> calls) {
        traffic.requireAll(calls.map(call -> call.bearer(token)).toList());
    }

    public JsonNode get(String path) {
        return send(call("GET", path));
    }

    public void put(String path, Map<String, ?> fields) {
        send(call("PUT", path).json(fields));
    }

    /** The items of all pages, up to the first item that matches {@code stopAt}. The path must have a query. */
    public List<JsonNode> list(String path, Predicate<JsonNode> stopAt) {
        var items = new ArrayList<JsonNode>();
        String cursor = "";
        for (int pages = 0; pages < MAX_PAGES; pages++) {
            JsonNode page = get(path + cursor);
            for (JsonNode item : page.required("items")) {
                if (stopAt.test(item)) {
                    return items;
                }
                items.add(item);
            }
            if (!page.hasNonNull("nextCursor")) {
                return items;
            }
            cursor = "&cursor=" + URLEncoder.encode(page.get("nextCursor").asString(), StandardCharsets.UTF_8);
        }
        throw new Failure("GET /api/v1/admin" + path + " had not ended after " + MAX_PAGES + " pages");
    }
}
