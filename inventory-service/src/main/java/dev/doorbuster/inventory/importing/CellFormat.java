package dev.doorbuster.inventory.importing;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a worksheet's number format says about a cell.
 *
 * @param shownAs set if the merchant sees something other than the stored number, such as "a date or time"
 * @param mask set for a format that pads or punctuates a whole number, such as {@code 00000} or {@code "A-"000}. It is
 *     the text as shown, with {@link #DIGIT} in place of each digit
 * @param currency the currency sign that the format shows, or an empty string
 */
public record CellFormat(@Nullable String shownAs, String mask, String currency) {
    static final CellFormat GENERAL = new CellFormat(null, "", "");

    private static final char DIGIT = '\t';
    private static final Pattern MASK_PART = Pattern.compile("\"([^\"]*)\"|\\\\(.)|(-)|0");
    private static final Pattern MASK = Pattern.compile("(?:" + MASK_PART + "){1,64}");
    private static final Pattern PADDING = Pattern.compile("[_*].");
    private static final Pattern LITERAL = Pattern.compile("\"[^\"]*\"|\\\\.|\\[[^]]*]|(?i)general|G/\\w*");
    private static final Pattern CURRENCY = Pattern.compile("\\[\\$([^]-]*)[^]]*]|(\\p{Sc})");
    /** Lower ids are built-in formats. They show the currency of whoever opens the file, so their sign means nothing. */
    private static final int FIRST_CUSTOM_ID = 164;
    /** The longest format that Excel allows. */
    private static final int LONGEST_CODE = 255;

    static CellFormat of(int id, @Nullable String code) {
        if (code != null && code.length() > LONGEST_CODE) {
            return new CellFormat("a format of over " + LONGEST_CODE + " characters", "", "");
        }
        String shown =
                code == null ? "" : PADDING.matcher(code.split(";", -1)[0]).replaceAll("");
        String symbols = LITERAL.matcher(shown).replaceAll("").toLowerCase(Locale.ROOT);
        boolean builtInDate = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
        if ((code == null && builtInDate) || symbols.matches("[^#0]*[ymdhs][^#0]*(\\.0+)?")) {
            return new CellFormat("a date or time", "", "");
        }
        if (symbols.contains("%")) {
            return new CellFormat("a percentage", "", "");
        }
        return new CellFormat(null, mask(shown), id < FIRST_CUSTOM_ID ? "" : currency(shown));
    }

    /** Returns a whole number as the spreadsheet shows it: 123 in the format {@code 00000} is 00123. */
    public String show(String digits) {
        int first = mask.indexOf(DIGIT);
        if (first < 0) {
            return digits;
        }
        StringBuilder shown = new StringBuilder(mask);
        int left = digits.length();
        for (int i = mask.length() - 1; i >= first; i--) {
            if (mask.charAt(i) == DIGIT) {
                shown.setCharAt(i, left > 0 ? digits.charAt(--left) : '0');
            }
        }
        return shown.insert(first, digits, 0, left).toString();
    }

    private static String mask(String shown) {
        if (!MASK.matcher(shown).matches()) {
            return "";
        }
        return MASK_PART
                .matcher(shown)
                .results()
                .map(part -> firstGroup(part, String.valueOf(DIGIT)))
                .collect(Collectors.joining());
    }

    private static String currency(String shown) {
        return CURRENCY.matcher(shown)
                .results()
                .map(sign -> firstGroup(sign, ""))
                .collect(Collectors.joining());
    }

    private static String firstGroup(MatchResult match, String otherwise) {
        return IntStream.rangeClosed(1, match.groupCount())
                .mapToObj(match::group)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(otherwise);
    }
}
