package dev.doorbuster.cart.pricing;

import java.util.Locale;

/** A code stands in a URL's path, so it keeps to characters that need no escaping there. */
public final class CouponCode {
    static final String SYNTAX = "[A-Z0-9][A-Z0-9._-]{0,63}";
    static final String RULE = "must be 1 to 64 of A-Z a-z 0-9 . _ - and start with a letter or digit";

    private CouponCode() {}

    public static String normalise(String typed) {
        return typed.strip().toUpperCase(Locale.ROOT);
    }
}
