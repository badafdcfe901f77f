package dev.doorbuster.cart.cart;

import dev.doorbuster.common.problem.Problem;
import org.jspecify.annotations.Nullable;

/** The version that the cart must have for an edit or a checkout to go ahead, or null if any will do. */
public record IfMatch(@Nullable Long version) {
    public static IfMatch fromHeader(@Nullable String header) {
        if (header == null || header.equals("*")) {
            return new IfMatch(null);
        }
        if (!header.matches("\\d{1,18}|\"\\d{1,18}\"")) {
            throw Problem.invalid("If-Match must be the cart's version, bare or in double quotes")
                    .raise();
        }
        return new IfMatch(Long.valueOf(header.replace("\"", "")));
    }

    public void check(Cart cart) {
        if (version != null && version != cart.version()) {
            throw Problem.ofStatus(412, "The cart has changed; its version is now " + cart.version() + ".")
                    .raise();
        }
    }
}
