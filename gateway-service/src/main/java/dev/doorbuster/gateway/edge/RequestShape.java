package dev.doorbuster.gateway.edge;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Bounds;
import java.util.regex.Pattern;

/** Refuses what is too large, and paths that a service might read differently from the gateway. */
final class RequestShape {
    private static final Pattern AMBIGUOUS =
            Pattern.compile("(?i)//|;|/(\\.|%2e){1,2}(/|$)|%(00|2f|5c|[89a-f].)|[^!-~]");

    private RequestShape() {}

    static void checkLength(long contentLength) {
        if (contentLength > Bounds.BODY_BYTES) {
            throw Problem.tooLarge(Bounds.BODY_BYTES).raise();
        }
    }

    static void checkPath(String rawPath) {
        if (AMBIGUOUS.matcher(rawPath).find()) {
            throw Problem.invalid("The path has an empty or dot segment, or a character that no sku or id can have.")
                    .raise();
        }
    }
}
