package dev.doorbuster.inventory.productfile;

import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.inventory.importing.Cell;
import dev.doorbuster.inventory.importing.ColumnNames;
import dev.doorbuster.inventory.importing.InvalidCell;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the prices and counts of one file. {@code 1,234} can mean two things, so the first pass over a file only notes
 * that it met such a number. The second pass reads it by the decimal mark that the file's other numbers have shown.
 */
final class NumberParser {
    private static final int LONGEST = 64;
    /** Passed as the number of decimals when the cell is a count and not a price. */
    private static final int COUNT = -1;

    private static final Pattern PLAIN = Pattern.compile("\\d+");
    /** A currency sign or a unit. The point in "Fr." belongs to the unit, but the point in "$.99" to the number. */
    private static final String UNIT = "\\p{L}+\\.|[\\p{L}\\p{Sc}]+";

    private static final Pattern PARTS = Pattern.compile("'?(?<sign>[+-]?) ?(?<before>" + UNIT + ")? ?(?<inner>-?)"
            + "(?<digits>(?:(?<!\\p{L})[.,])?\\d(?:[\\d.,' ]*\\d)?)(?:[eE](?<exponent>[+-]?\\d{1,2})|(?<dash>[.,])[-–]{1,2})? ?(?<after>"
            + UNIT + ")?");
    /** A number such as 1,234 or 1.234, whose mark may stand for decimals or for thousands. */
    private static final Pattern AMBIGUOUS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
    /** The part before the decimal mark, such as 1234567, 1,234,567 or India's 12,34,567. */
    private static final Pattern WHOLE = Pattern.compile("\\d*|[1-9]\\d{0,2}([.,' ])(\\d{2,3}\\1)*\\d{3}");

    private static final Set<String> UNITS =
            Set.of("", "pc", "pcs", "pieces", "unit", "units", "stk", "件", "个", "双", "台");
    /** Excel writes a number of this size as 1.23E+11, and so loses its last digits. */
    private static final BigDecimal ROUNDED_FROM = new BigDecimal("1E+11");

    private final ShopCurrency shopCurrency;
    private final char delimiter;
    private final boolean ungrouped;
    private final Set<Character> decimalMarks = new HashSet<>();
    private boolean metAmbiguousNumber;
    private boolean secondPass;

    /** @param ungrouped true if the file's writer is known to put no mark between the thousands of a price */
    NumberParser(ShopCurrency shopCurrency, char delimiter, boolean ungrouped) {
        this.ungrouped = ungrouped;
        this.shopCurrency = shopCurrency;
        this.delimiter = delimiter;
    }

    boolean metAmbiguousNumber() {
        return metAmbiguousNumber;
    }

    void startSecondPass() {
        secondPass = true;
    }

    /** Returns the price in major units. */
    BigDecimal price(Cell cell) {
        return read(cell, shopCurrency.digits(), sign -> {
            if (!shopCurrency.accepts(sign)) {
                throw ShopCurrency.isSign(sign) ? new InvalidCell(shopCurrency.mismatchMessage()) : notANumber();
            }
        });
    }

    long count(Cell cell, long least) {
        return count(cell, least, Bounds.UNITS);
    }

    long count(Cell cell, long least, long most) {
        BigDecimal count = read(cell, COUNT, unit -> {
            if (cell.number() == null && !UNITS.contains(ColumnNames.key(unit))) {
                throw notANumber();
            }
        });
        if (count.stripTrailingZeros().scale() > 0
                || count.compareTo(BigDecimal.valueOf(least)) < 0
                || count.compareTo(BigDecimal.valueOf(most)) > 0) {
            throw new InvalidCell("must be a whole number from " + least + " to " + most);
        }
        return count.longValue();
    }

    private BigDecimal read(Cell cell, int decimals, Consumer<String> checkUnit) {
        if (cell.number() != null) {
            checkUnit.accept(cell.format().currency());
            return cell.number();
        }
        if (cell.text().length() > LONGEST) {
            throw notANumber();
        }
        if (PLAIN.matcher(cell.text()).matches()) {
            return new BigDecimal(cell.text());
        }
        Matcher parts = PARTS.matcher(Normalizer.normalize(cell.text(), Normalizer.Form.NFKC)
                .replace('−', '-')
                .replace('’', '\''));
        if (!parts.matches()) {
            throw notANumber();
        }
        for (String unit : new String[] {parts.group("before"), parts.group("after")}) {
            if (unit != null) {
                checkUnit.accept(unit);
            }
        }
        String exponent = parts.group("exponent");
        BigDecimal number = exponent == null
                ? digits(
                        parts.group("digits") + (parts.group("dash") == null ? "" : parts.group("dash") + "0"),
                        decimals)
                : scientific(parts.group("digits"), Integer.parseInt(exponent));
        return (parts.group("sign") + parts.group("inner")).contains("-") ? number.negate() : number;
    }

    private static BigDecimal scientific(String digits, int exponent) {
        if (!digits.matches("\\d+([.,]\\d+)?")) {
            throw notANumber();
        }
        BigDecimal number = new BigDecimal(digits.replace(',', '.')).movePointRight(exponent);
        if (number.compareTo(ROUNDED_FROM) >= 0) {
            throw new InvalidCell("has lost digits to the spreadsheet's exponent; write it in full");
        }
        return number;
    }

    private BigDecimal digits(String digits, int decimals) {
        int last = Math.max(digits.lastIndexOf('.'), digits.lastIndexOf(','));
        boolean ambiguous = AMBIGUOUS.matcher(digits).matches();
        boolean fraction = last >= 0
                && (ambiguous ? isDecimal(digits, last, decimals) : digits.indexOf(digits.charAt(last)) == last);
        String whole = fraction ? digits.substring(0, last) : digits;
        String rest = fraction ? digits.substring(last + 1) : "0";
        if (!WHOLE.matcher(whole).matches() || !PLAIN.matcher(rest).matches()) {
            throw notANumber();
        }
        if (last >= 0 && !ambiguous) {
            decimalMarks.add(fraction == (digits.charAt(last) == '.') ? '.' : ',');
        }
        StringBuilder plain = new StringBuilder("0");
        whole.chars().filter(Character::isDigit).forEach(plain::appendCodePoint);
        return Cell.withoutFloatingPointError(new BigDecimal(plain + "." + rest));
    }

    private boolean isDecimal(String digits, int at, int decimals) {
        if (!secondPass) {
            metAmbiguousNumber = true;
            throw new InvalidCell("is read in the second pass");
        }
        char mark = digits.charAt(at);
        if (decimalMarks.size() == 1) {
            return decimalMarks.contains(mark);
        }
        if (decimalMarks.isEmpty() && decimals == 3 && (ungrouped || (mark == '.' && delimiter != ';'))) {
            return true;
        }
        // Counts and yen have no decimals, so 1,234 is most likely 1234. But some programs write the count 5 as 5.000,
        // or as 5,000 in a file with semicolons, so those stay ambiguous.
        boolean grouped = digits.endsWith("000")
                ? mark == ',' && (decimals == 0 || delimiter != ';')
                : mark == ',' || delimiter == ';';
        if (decimals <= 0 && grouped) {
            return false;
        }
        throw new InvalidCell(
                "is ambiguous: the file's other numbers do not tell whether \"%s\" marks decimals or thousands; write %s if it marks thousands"
                        .formatted(mark, digits.substring(0, at) + digits.substring(at + 1)));
    }

    private static InvalidCell notANumber() {
        return new InvalidCell("is not a number");
    }
}
