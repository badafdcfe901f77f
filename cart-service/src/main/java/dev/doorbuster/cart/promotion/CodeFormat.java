package dev.doorbuster.cart.promotion;

import dev.doorbuster.cart.pricing.CouponCode;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A single-use code looks like {@code KD7WM-4HQX9-TC2RN}, and has 69 random bits. It has no characters that look alike,
 * such as 0 and O, and cannot spell a word. It starts with a letter, so no spreadsheet takes it for a number or a date.
 */
final class CodeFormat {
    private static final String LETTERS = "CDFGHJKMNPQRTVWXY";
    private static final String SYMBOLS = LETTERS + "23456789";
    private static final int GROUP = 5;
    private static final int LENGTH = 3 * GROUP;
    private static final Pattern BARE = Pattern.compile("[" + SYMBOLS + "]{" + LENGTH + "}");
    private static final SecureRandom RANDOM = new SecureRandom();

    private CodeFormat() {}

    static String random() {
        char[] bare = new char[LENGTH];
        for (int i = 0; i < LENGTH; i++) {
            String choice = i == 0 ? LETTERS : SYMBOLS;
            bare[i] = choice.charAt(RANDOM.nextInt(choice.length()));
        }
        return grouped(new String(bare));
    }

    /** The code that the text would stand for, with or without its hyphens. Empty if no generated code looks like it. */
    static Optional<String> parse(String typed) {
        String bare = CouponCode.plain(typed).replace("-", "").replace(" ", "");
        return BARE.matcher(bare).matches() ? Optional.of(grouped(bare)) : Optional.empty();
    }

    private static String grouped(String bare) {
        return bare.substring(0, GROUP) + "-" + bare.substring(GROUP, 2 * GROUP) + "-" + bare.substring(2 * GROUP);
    }
}
