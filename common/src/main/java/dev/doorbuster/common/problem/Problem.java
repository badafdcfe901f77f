package dev.doorbuster.common.problem;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Why a request was not served.
 *
 * @param code stable, for programs
 * @param detail names the cause, for people
 * @param retryAfterSeconds 0 where retrying will not help
 * @param sku the line of a cart or an order that the refusal is about
 * @param available the most that would have been accepted: units of {@code sku} or, without one, money
 */
public record Problem(
        int status,
        String code,
        String detail,
        int retryAfterSeconds,
        @Nullable String sku,
        @Nullable Long available) {
    public Problem(int status, String code, String detail, int retryAfterSeconds) {
        this(status, code, detail, retryAfterSeconds, null, null);
    }

    /** Adds the facts from which a page can word the refusal itself, and show it at the right line. */
    public Problem about(@Nullable String sku, @Nullable Long available) {
        return new Problem(status, code, detail, retryAfterSeconds, sku, available);
    }

    public static Problem invalid(String detail) {
        return new Problem(400, "INVALID_REQUEST", detail, 0);
    }

    /** From several complaints, each of which names its field. */
    public static Problem invalid(Stream<String> complaints) {
        return invalid(complaints.sorted().limit(10).collect(Collectors.joining("; ")));
    }

    public static Problem unauthenticated(String detail) {
        return new Problem(401, "UNAUTHENTICATED", detail, 0);
    }

    public static Problem notFound(String thing) {
        return new Problem(404, "NOT_FOUND", "There is no such " + thing + ".", 0);
    }

    public static Problem conflict(String code, String detail) {
        return new Problem(409, code, detail, 0);
    }

    public static Problem tooLarge(int limitBytes) {
        return new Problem(413, "TOO_LARGE", "The body may have at most " + limitBytes + " bytes.", 0);
    }

    public static Problem idempotencyMismatch() {
        return new Problem(422, "IDEMPOTENCY_MISMATCH", "This Idempotency-Key was used with another body.", 0);
    }

    public static Problem overloaded(String detail) {
        return new Problem(503, "OVERLOADED", detail, 1);
    }

    public static Problem unavailable(String what) {
        return new Problem(
                503, "UNAVAILABLE", what + " did not answer. The outcome is unknown: repeat the same request.", 1);
    }

    public static Problem internal() {
        return new Problem(500, "INTERNAL_ERROR", "An unexpected fault; the server's log has the cause.", 0);
    }

    /** For what the HTTP layer refuses before a route is reached. */
    public static Problem ofStatus(int status, String detail) {
        return switch (status) {
            case 400 -> invalid(detail);
            case 404 -> notFound("route");
            case 413, 414, 431 -> new Problem(status, "TOO_LARGE", detail, 0);
            default -> new Problem(status, HttpStatus.valueOf(status).name(), detail, 0);
        };
    }

    /** For leaving a transaction or a deep call: {@code throw problem.raise()}. */
    public ProblemException raise() {
        return new ProblemException(this);
    }

    public String toJson() {
        ObjectNode json = JsonMapper.shared()
                .createObjectNode()
                .put("title", HttpStatus.valueOf(status).getReasonPhrase())
                .put("status", status)
                .put("code", code)
                .put("detail", detail);
        if (sku != null) {
            json.put("sku", sku);
        }
        if (available != null) {
            json.put("available", available);
        }
        return json.toString();
    }
}
