package dev.doorbuster.common.request;

import java.util.regex.Pattern;

/** Deals with the characters that cannot be seen, and that come along when people paste text. */
public final class Invisible {
    /** Format characters such as the zero-width space, variation selectors, and the fillers that are drawn as nothing. */
    private static final String HIDDEN = "\\p{Cf}\\p{InVariationSelectors}\\p{InVariationSelectorsSupplement}"
            + "\\x{34F}\\x{115F}\\x{1160}\\x{17B4}\\x{17B5}\\x{180B}-\\x{180F}\\x{2800}\\x{3164}\\x{FFA0}";

    private static final Pattern ANY_HIDDEN = Pattern.compile("[" + HIDDEN + "]");

    /** Spaces, control characters and marks that need a letter show nothing by themselves either. */
    private static final Pattern VISIBLE = Pattern.compile("[^\\p{Z}\\p{Cc}\\p{Mn}" + HIDDEN + "]");

    private static final Pattern OUTER_BLANKS = Pattern.compile("^[\\s\\p{Z}\\p{Cf}]+|[\\s\\p{Z}\\p{Cf}]+$");

    private Invisible() {}

    /** Whether the text would print as nothing. */
    public static boolean isAll(CharSequence text) {
        return !VISIBLE.matcher(text).find();
    }

    /** Removes hidden characters wherever they stand. Spaces stay. */
    public static String remove(String text) {
        return ANY_HIDDEN.matcher(text).replaceAll("");
    }

    /** Removes spaces and format characters from both ends. A variation selector stays, since it can end an emoji. */
    public static String strip(String text) {
        return OUTER_BLANKS.matcher(text).replaceAll("");
    }
}
