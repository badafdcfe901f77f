package dev.doorbuster.inventory.importing;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One cell of a CSV file or a worksheet, without its outer spaces.
 *
 * @param number set only if a worksheet stores the cell as a number; {@code format} then says how it is shown
 * @param error set if the cell is not blank and yet has no value, such as a formula that shows {@code #REF!}
 * @param exact true if the text must not be tidied, because Doorbuster's export has marked it so
 */
public record Cell(
        String text,
        @Nullable BigDecimal number,
        CellFormat format,
        @Nullable String error,
        boolean exact) {
    public static final Cell BLANK = new Cell("", null, CellFormat.GENERAL, null, false);

    /** As much as a cell of a spreadsheet holds. Unicode normalization can take minutes on a longer text. */
    private static final int MOST_CHARACTERS = 32_767;

    private static final int QUOTED_CHARACTERS = 40;
    private static final Pattern FORMULA_ERROR = Pattern.compile(
            "#(N/A|NV|(NAME|NOM)\\?|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|WERT|BEZUG|ZAHL|VALEUR)!)|Err:\\d{3}");

    public static Cell of(String raw) {
        String text = trim(raw);
        if (text.isEmpty()) {
            return BLANK;
        }
        if ((text.charAt(0) == '#' || text.startsWith("Err:"))
                && FORMULA_ERROR.matcher(text).matches()) {
            return withError(text, "is a formula's error; correct the formula");
        }
        return new Cell(text, null, CellFormat.GENERAL, null, false);
    }

    static Cell of(BigDecimal stored, CellFormat format) {
        BigDecimal number = withoutFloatingPointError(stored).stripTrailingZeros();
        return new Cell(number.toPlainString(), number, format, null, false);
    }

    /** A spreadsheet stores 19.99 as 19.989999999999998. This rounds such a number back to what was typed. */
    public static BigDecimal withoutFloatingPointError(BigDecimal number) {
        if (number.scale() <= 0 || (number.precision() < 15 && number.scale() < 15)) {
            return number;
        }
        return number.round(new MathContext(15)).setScale(9, RoundingMode.HALF_EVEN);
    }

    public static Cell withError(String text, String error) {
        return new Cell(text, null, CellFormat.GENERAL, error, false);
    }

    public static Cell exact(String text) {
        return new Cell(text, null, CellFormat.GENERAL, null, true);
    }

    public boolean isBlank() {
        return text.isEmpty();
    }

    /** Refuses a cell that no column can take. For example, a spreadsheet may have turned the SKU 3-10 into a date. */
    public Cell requireUsable() {
        if (error != null) {
            throw new InvalidCell(error);
        }
        if (text.length() > MOST_CHARACTERS) {
            throw new InvalidCell("has " + text.length() + " characters, which is more than any column takes");
        }
        if (format.shownAs() != null) {
            throw new InvalidCell("is shown as " + format.shownAs() + "; change the cell's format and enter it again");
        }
        return this;
    }

    /** Quotes the start of a text, for an error message. */
    public static String quote(String text) {
        return "\"" + shorten(text) + "\"";
    }

    public static String shorten(String text) {
        return shorten(text, QUOTED_CHARACTERS);
    }

    public static String shorten(String text, int characters) {
        return text.codePointCount(0, text.length()) <= characters
                ? text
                : text.substring(0, text.offsetByCodePoints(0, characters)) + "…";
    }

    /** Also removes the no-break and zero-width spaces of pasted text, and the NULs with which some exports pad. */
    private static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0 || c == 0x200B || c == 0xFEFF;
    }
}
