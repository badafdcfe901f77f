package dev.doorbuster.cart.pricing;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** A code appears in URL paths and in comma-separated lists, so it may have no slash, semicolon or comma. */
public final class CouponCode {
    static final String SYNTAX = "[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N} ._%+&!@-]{0,63}";
    static final String RULE =
            "must be 1 to 64 letters, digits, spaces or . _ % + & ! @ - and start with a letter or digit";

    private static final Pattern VALID = Pattern.compile(SYNTAX);

    /** Format characters, variation selectors, and the fillers that are drawn as nothing. */
    private static final Pattern INVISIBLE =
            Pattern.compile("[\\p{Cf}\\p{InVariationSelectors}\\p{InVariationSelectorsSupplement}"
                    + "\\x{34F}\\x{115F}\\x{1160}\\x{17B4}\\x{17B5}\\x{180B}-\\x{180F}\\x{2800}\\x{3164}\\x{FFA0}]");

    /** A word processor or a mail program often turns a hyphen into one of these. */
    private static final Pattern DASH = Pattern.compile("[\\p{Pd}\\x{2212}]");

    private CouponCode() {}

    /** The spelling by which codes are compared: {@code ｓａｌｅ１１} and a pasted {@code SALE11} with a hidden character agree. */
    public static String plain(String typed) {
        String visible = Normalizer.normalize(INVISIBLE.matcher(typed).replaceAll(""), Normalizer.Form.NFKC);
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
