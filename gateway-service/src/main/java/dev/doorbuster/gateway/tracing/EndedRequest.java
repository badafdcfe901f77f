package dev.doorbuster.gateway.tracing;

import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a span or a log line may say about a request. The path loses its query, and whatever in it is a credential: the
 * signed end of a purchase URL, a coupon's code, or the id of a payment in the sandbox. It loses a buyer's id too.
 *
 * @param status 0 if the client left before its answer
 */
public record EndedRequest(String id, String method, String path, int status) {
    private static final Set<String> METHODS = Set.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");
    private static final Pattern QUERY = Pattern.compile("(?s)\\?.*");
    private static final Pattern CREDENTIAL =
            Pattern.compile("(?s)/(purchases|coupons|sandbox/payments|admin/buyers)/.*");
    private static final Pattern NOT_PLAIN = Pattern.compile("[^!-~]");
    private static final int MAX_PATH_LENGTH = 200;

    public EndedRequest {
        method = METHODS.contains(method) ? method : "_OTHER";
        path = CREDENTIAL.matcher(QUERY.matcher(path).replaceFirst("")).replaceFirst("/$1/***");
        path = NOT_PLAIN
                .matcher(path.substring(0, Math.min(path.length(), MAX_PATH_LENGTH)))
                .replaceAll("_");
    }
}
