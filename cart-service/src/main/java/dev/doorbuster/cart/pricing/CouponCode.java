package dev.doorbuster.cart.pricing;

import java.util.Locale;

/** A code appears in URL paths and in comma-separated lists, so it may have no slash, semicolon or comma. */
public final class CouponCode {
    static final String SYNTAX = "[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N} ._%+&!@-]{0,63}";
    static final String RULE =
            "must be 1 to 64 letters, digits, spaces or . _ % + & ! @ - and start with a letter or digit";

    private CouponCode() {}

    public static String normalise(String typed) {
        return typed.strip().toUpperCase(Locale.ROOT);
    }
}
