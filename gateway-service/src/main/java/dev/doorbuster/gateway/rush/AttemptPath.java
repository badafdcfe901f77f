package dev.doorbuster.gateway.rush;

import dev.doorbuster.common.identity.Access;
import org.jspecify.annotations.Nullable;

/**
 * The path of an entry, a purchase, or a join of the waiting list. {@code entry} is the signed end of a purchase URL.
 */
public record AttemptPath(String saleId, @Nullable String entry, boolean waitlist) {
    private static final String ENTRY = "/entry";
    private static final String PURCHASES = "/purchases/";
    private static final String WAITLIST = "/waitlist";

    public AttemptPath(String saleId, @Nullable String entry) {
        this(saleId, entry, false);
    }

    public static @Nullable AttemptPath parse(String uri) {
        int query = uri.indexOf('?');
        String path = query < 0 ? uri : uri.substring(0, query);
        int slash = path.startsWith(Access.SALE) ? path.indexOf('/', Access.SALE.length()) : -1;
        if (slash < 0) {
            return null;
        }
        String saleId = path.substring(Access.SALE.length(), slash);
        if (path.startsWith(PURCHASES, slash)) {
            return new AttemptPath(saleId, path.substring(slash + PURCHASES.length()));
        }
        if (path.length() == slash + WAITLIST.length() && path.endsWith(WAITLIST)) {
            return new AttemptPath(saleId, null, true);
        }
        return path.length() == slash + ENTRY.length() && path.endsWith(ENTRY) ? new AttemptPath(saleId, null) : null;
    }
}
