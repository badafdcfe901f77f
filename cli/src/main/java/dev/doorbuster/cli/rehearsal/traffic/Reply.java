package dev.doorbuster.cli.rehearsal.traffic;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * An answer, or with status 0 the lack of one.
 *
 * @param inDoubt whether this or an earlier try of the same call may have taken effect without saying so
 */
public record Reply(
        int status,
        JsonNode body,
        @Nullable Duration retryAfter,
        boolean inDoubt,
        @Nullable String etag) {

    public static final String NO_ANSWER = "no answer";

    public Reply(int status, JsonNode body, @Nullable Duration retryAfter, boolean inDoubt) {
        this(status, body, retryAfter, inDoubt, null);
    }

    static Reply none(Throwable cause) {
        String detail = cause.getClass().getSimpleName() + ": " + cause.getMessage();
        return new Reply(0, JsonNodeFactory.instance.objectNode().put("detail", detail), null, true);
    }

    Reply doubted() {
        return new Reply(status, body, retryAfter, true, etag);
    }

    public boolean ok() {
        return status / 100 == 2;
    }

    boolean busy() {
        return status == 429 || status == 503;
    }

    /** The problem document's code, or empty. */
    public String code() {
        return ok() ? "" : body.path("code").asString("");
    }

    /** A field that the contract requires. */
    public String text(String field) {
        JsonNode value = body.path(field);
        if (!value.isString()) {
            throw new IllegalStateException("a " + status + " answer has no text field " + field);
        }
        return value.asString();
    }

    /** The name this answer is counted under, such as "202" or "409 SOLD_OUT". */
    public String outcome() {
        if (status == 0) {
            return NO_ANSWER;
        }
        return (status + " " + code()).strip() + (busy() && retryAfter == null ? " without Retry-After" : "");
    }

    public String describe() {
        String detail = body.path("detail").asString("");
        return detail.isEmpty() ? outcome() : outcome() + " (" + detail + ")";
    }
}
