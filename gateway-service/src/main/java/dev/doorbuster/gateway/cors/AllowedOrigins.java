package dev.doorbuster.gateway.cors;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.problem.Problem;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.AsciiString;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The origins whose pages may call the API, spelt as browsers send them, and the CORS headers for them.
 *
 * <p>Netty's {@code CorsHandler} cannot give the documented answers. It answers a preflight with 200, and ahead of
 * earlier requests on the connection. It refuses another origin's preflight only together with all its requests. It
 * leaves {@code Vary} off the answers to requests without an allowed origin.
 */
@ConfigurationProperties("doorbuster")
public record AllowedOrigins(@DefaultValue Set<String> allowedOrigins) {
    public static final Answer REFUSED =
            Answer.of(new Problem(403, "FORBIDDEN", "This origin is not in DOORBUSTER_ALLOWED_ORIGINS.", 0));

    private static final String METHODS = "GET, HEAD, POST, PUT, PATCH, DELETE";
    private static final String REQUEST_HEADERS =
            "Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match, Last-Event-ID, X-Request-Id";
    private static final AsciiString READABLE_HEADERS =
            AsciiString.cached("Retry-After, ETag, RateLimit, RateLimit-Policy, Content-Disposition, X-Request-Id");

    /** The most that Chromium accepts. */
    private static final int MAX_AGE_SECONDS = 7200;

    private static final Pattern ORIGIN = Pattern.compile(
            "[a-z][a-z0-9+.-]*://([a-z0-9_-]+(\\.[a-z0-9_-]+)*|\\[[0-9a-f:]+])(:(?<port>[1-9][0-9]{0,4}))?");

    public AllowedOrigins {
        allowedOrigins = allowedOrigins.stream()
                .filter(origin -> !origin.isBlank())
                .map(AllowedOrigins::asSent)
                .collect(Collectors.toUnmodifiableSet());
    }

    private static String asSent(String given) {
        String origin = given.strip().toLowerCase(Locale.ROOT);
        var parts = ORIGIN.matcher(origin);
        if (!parts.matches() || (parts.group("port") != null && Integer.parseInt(parts.group("port")) > 65_535)) {
            throw new IllegalArgumentException("DOORBUSTER_ALLOWED_ORIGINS has \"" + given
                    + "\", which is no origin. Write scheme://host or scheme://host:port in ASCII, such as"
                    + " https://shop.example, with no path, final slash or wildcard, and commas between origins.");
        }
        return origin.replaceFirst("^(https://.*):443$|^(http://.*):80$", "$1$2");
    }

    public static boolean isPreflight(String method, HttpHeaders request) {
        return method.equals("OPTIONS")
                && request.contains(HttpHeaderNames.ORIGIN)
                && request.contains(HttpHeaderNames.ACCESS_CONTROL_REQUEST_METHOD);
    }

    /** Sets the headers of the answer to a preflight, or returns false if its origin is not allowed. */
    public boolean allowPreflight(HttpHeaders request, HttpHeaders answer) {
        if (!allowedOrigins.contains(request.get(HttpHeaderNames.ORIGIN))) {
            return false;
        }
        answer.set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_METHODS, METHODS)
                .set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_HEADERS, REQUEST_HEADERS)
                .setInt(HttpHeaderNames.ACCESS_CONTROL_MAX_AGE, MAX_AGE_SECONDS);
        return true;
    }

    /** Adds the headers that every answer needs. */
    public void addHeaders(@Nullable String origin, HttpHeaders answer) {
        if (allowedOrigins.isEmpty()) {
            return;
        }
        if (origin != null && allowedOrigins.contains(origin)) {
            answer.set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, origin)
                    .set(HttpHeaderNames.ACCESS_CONTROL_EXPOSE_HEADERS, READABLE_HEADERS);
        }
        // Vary is needed without an origin too, or a cache would hand this answer to a page that needs the headers.
        // All its values go in one field, because nginx before 1.23 reads only the last.
        if (!answer.contains(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE, false)) {
            String others = String.join(", ", answer.getAll(HttpHeaderNames.VARY));
            answer.set(HttpHeaderNames.VARY, others.isEmpty() ? "Origin" : others + ", Origin");
        }
    }
}
