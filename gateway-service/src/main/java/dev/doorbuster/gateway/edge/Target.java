package dev.doorbuster.gateway.edge;

import dev.doorbuster.common.identity.Access;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.gateway.metrics.RequestMetrics;
import dev.doorbuster.gateway.pages.CachedPage;
import dev.doorbuster.gateway.rush.AttemptPath;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a request asks for. Attempts and fresh pages are recognised from the bare text, so that a crowd's URLs are
 * never parsed.
 *
 * @param path decoded, as the routes will match it: {@code %61dmin} is {@code admin}
 * @param timedAs the request's label in the metrics, if it is timed
 */
record Target(
        String path,
        String rawPath,
        Access access,
        int maxBodyBytes,
        RequestMetrics.@Nullable Route timedAs,
        @Nullable AttemptPath attempt,
        @Nullable CachedPage freshPage) {
    private static final Pattern AMBIGUOUS = Pattern.compile("(?i)//|;|/(\\.|%2e){1,2}(/|$)|%(00|2f|5c)|[^!-~]");
    private static final Pattern NOT_ASCII = Pattern.compile("(?i)%[89a-f]");

    /** A buyer's id is any text, in one segment. The order service leaves an encoded slash within its segment. */
    private static final Pattern OF_A_BUYER =
            Pattern.compile(Access.BUYER + "(?i)(?!(\\.|%2e){1,2}$|.*%00)[!-~&&[^/;]]+");

    /** Returns null if {@code uri} is neither a path nor an absolute URL. */
    static @Nullable Target of(
            String method, String uri, boolean hasBody, Function<String, @Nullable CachedPage> freshPages) {
        AttemptPath attempt = method.equals("POST") ? AttemptPath.parse(uri) : null;
        if (attempt != null) {
            return new Target(uri, uri, Access.SIGNED_IN, Bounds.BODY_BYTES, null, attempt, null);
        }
        CachedPage page = method.equals("GET") && !hasBody ? freshPages.apply(uri) : null;
        if (page != null) {
            return new Target(uri, uri, Access.PUBLIC, Bounds.BODY_BYTES, RequestMetrics.Route.BROWSING, null, page);
        }
        try {
            URI url = new URI(uri.startsWith("/") ? "http://gateway" + uri : uri);
            String path = url.getPath();
            return url.getScheme() == null || url.getRawAuthority() == null
                    ? null
                    : new Target(
                            path,
                            url.getRawPath(),
                            Access.of(method, path),
                            Bounds.bodyBytes(method, path),
                            RequestMetrics.routeOf(path),
                            null,
                            null);
        } catch (URISyntaxException malformed) {
            return null;
        }
    }

    boolean isApi() {
        return path.startsWith("/api/");
    }

    /** Names the request in a trace. Returns null for files, a cart's stream and the warm-up, which are never reported. */
    @Nullable
    String kind() {
        if (attempt == null) {
            return timedAs == null ? null : timedAs.name().toLowerCase(Locale.ROOT);
        }
        if (Ids.isScratchSale(attempt.saleId())) {
            return null;
        }
        return attempt.entry() != null ? "purchase" : "entry";
    }

    boolean isUpload() {
        return maxBodyBytes > Bounds.BODY_BYTES;
    }

    /** Refuses a path that a service might read differently from the gateway, such as {@code /sales/../admin}. */
    void checkSpelling() {
        if (attempt != null || freshPage != null) {
            return;
        }
        // Bytes that are not UTF-8 are decoded to U+FFFD.
        boolean isUtf8 = path.indexOf('\uFFFD') < 0;
        if (isUtf8 && OF_A_BUYER.matcher(rawPath).matches()) {
            return;
        }
        // Otherwise only a coupon's code may go beyond ASCII.
        boolean coupon = rawPath.startsWith(Access.CART + "/coupons/") && isUtf8;
        if (AMBIGUOUS.matcher(rawPath).find()
                || (!coupon && NOT_ASCII.matcher(rawPath).find())) {
            throw Problem.invalid("The path has an empty or dot segment, or a character that no sku or id can have.")
                    .raise();
        }
    }
}
