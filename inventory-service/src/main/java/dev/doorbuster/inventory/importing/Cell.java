package dev.doorbuster.inventory.importing;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * @param number only where a worksheet stores one, and then {@code format} says how it is shown
 * @param fault why the cell has no value although it is not blank
 */
record Cell(
        String text,
        @Nullable BigDecimal number,
        CellFormat format,
        @Nullable String fault) {
    static final Cell BLANK = new Cell("", null, CellFormat.GENERAL, null);

    /** As much as a cell of a spreadsheet holds. Unicode normalization can take minutes on a longer text. */
    private static final int MOST_CHARACTERS = 32_767;

    private static final int QUOTED_CHARACTERS = 40;
    private static final Pattern FORMULA_ERROR = Pattern.compile(
            "#(N/A|NV|(NAME|NOM)\\?|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|WERT|BEZUG|ZAHL|VALEUR)!)|Err:\\d{3}");

    static Cell of(String raw) {
        String text = trim(raw);
        if (text.isEmpty()) {
            return BLANK;
        }
        if ((text.charAt(0) == '#' || text.startsWith("Err:"))
                && FORMULA_ERROR.matcher(text).matches()) {
            return faulty(text, "is a formula's error; correct the formula");
        }
        return new Cell(text, null, CellFormat.GENERAL, null);
    }

    static Cell of(BigDecimal stored, CellFormat format) {
        BigDecimal number = withoutNoise(stored).stripTrailingZeros();
        return new Cell(number.toPlainString(), number, format, null);
    }

    /** Floating point makes 19.989999999999998 of 19.99, and its sums are off in the last digits too. */
    static BigDecimal withoutNoise(BigDecimal number) {
        if (number.scale() <= 0 || (number.precision() < 15 && number.scale() < 15)) {
            return number;
        }
        return number.round(new MathContext(15)).setScale(9, RoundingMode.HALF_EVEN);
    }

    static Cell faulty(String text, String fault) {
        return new Cell(text, null, CellFormat.GENERAL, fault);
    }

    boolean isBlank() {
        return text.isEmpty();
    }

    /** A spreadsheet turns a SKU such as 3-10, or a price with the wrong decimal mark, into a date. */
    Cell usable() {
        if (fault != null) {
            throw new BadValue(fault);
        }
        if (text.length() > MOST_CHARACTERS) {
            throw new BadValue("has " + text.length() + " characters, which is more than any column takes");
        }
        if (format.disguise() != null) {
            throw new BadValue("is shown as " + format.disguise() + "; change the cell's format and enter it again");
        }
        return this;
    }

    /** Short enough for a message. */
    static String quote(String text) {
        return "\"" + shorten(text) + "\"";
    }

    static String shorten(String text) {
        return text.codePointCount(0, text.length()) <= QUOTED_CHARACTERS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, QUOTED_CHARACTERS)) + "…";
    }

    /** Also of the no-break and zero-width spaces that come with pasted text, and of an export's padding. */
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
