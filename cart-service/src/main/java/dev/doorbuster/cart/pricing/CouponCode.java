package dev.doorbuster.cart.pricing;

import dev.doorbuster.common.request.Invisible;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** A code appears in URL paths and in comma-separated lists, so it may have no slash, semicolon or comma. */
public final class CouponCode {
    static final String SYNTAX = "[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N} ._%+&!@-]{0,63}";
    static final String RULE =
            "must be 1 to 64 letters, digits, spaces or . _ % + & ! @ - and start with a letter or digit";

    private static final Pattern VALID = Pattern.compile(SYNTAX);

    /** A word processor or a mail program often turns a hyphen into one of these. */
    private static final Pattern DASH = Pattern.compile("[\\p{Pd}\\x{2212}]");

    private CouponCode() {}

    /** The spelling by which codes are compared: {@code ｓａｌｅ１１} and a pasted {@code SALE11} with a hidden character agree. */
    public static String plain(String typed) {
        String visible = Normalizer.normalize(Invisible.remove(typed), Normalizer.Form.NFKC);
        // Upper case can take a letter and its accent apart, so we join them again.
        return Normalizer.normalize(normalise(DASH.matcher(visible).replaceAll("-")), Normalizer.Form.NFKC);
    }

    /** The plain spelling, unless that is no valid code. For example, the plain form of {@code ½} has a slash. */
    public static String toStore(String typed) {
        String plain = plain(typed);
        return plain.isEmpty() || VALID.matcher(plain).matches() ? plain : typed;
    }

    public static String normalise(String typed) {
        return typed.strip().toUpperCase(Locale.ROOT);
    }
}
