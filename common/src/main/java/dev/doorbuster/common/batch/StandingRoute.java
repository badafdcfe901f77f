package dev.doorbuster.common.batch;

import dev.doorbuster.common.request.Sku;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The route of a member of a batch of standings, such as {@code GET /api/v1/sales/s1/me?sku=MUG}. */
public record StandingRoute(String saleId, @Nullable String sku) {
    private static final Pattern ROUTE =
            Pattern.compile("GET /api/v1/sales/([a-z0-9]{1,16})/me(?:\\?sku=(" + Sku.SYNTAX + "))?");

    /** Returns null for any other spelling. Such a request takes the ordinary route, which checks it. */
    public static @Nullable StandingRoute of(String route) {
        Matcher parts = ROUTE.matcher(route);
        return parts.matches() ? new StandingRoute(parts.group(1), parts.group(2)) : null;
    }
}
