package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.request.StrictJson;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads SKUs and other codes, texts and yes-or-no cells. */
public final class TextParser {
    /** People write {@code ="00123"} or {@code '00123} to make a spreadsheet keep the leading zeros. */
    private static final Pattern KEPT_AS_TEXT = Pattern.compile("=\"(.*)\"|'(.*)");

    private static final Pattern EXPONENT = Pattern.compile("\\d([.,]\\d+)?[eE]\\+\\d+");
    /** What a spreadsheet makes of 3-10 or 123456: 3/10/2026, 2026-03-10 00:00, 3月10日, 10. Mrz or 123,456. */
    private static final Pattern REFORMATTED = Pattern.compile("\\d{1,4}/\\d{1,2}/\\d{1,4}"
            + "|\\d{1,4}[-./]\\d{1,2}[-./]\\d{1,4}[ T]\\d{1,2}:\\d\\d.*|(\\d{2,4}年)?\\d{1,2}月(\\d{1,2}日)?"
            + "|\\d\\d\\. \\p{Lu}\\p{Ll}{2}|\\d{1,3}(,\\d{3})++");

    private static final Pattern LINE_BREAK = Pattern.compile("\r\n?");
    /** Some programs write 1 as 1.0 in a column that has blank cells. */
    private static final Pattern WITH_DECIMALS = Pattern.compile("[01][.,]0+");

    private static final int EXACT_DIGITS = 15;
    private static final Set<String> YES = words(
            "true yes y t 1 on x ✓ ✔ √ active enabled published wahr ja vrai oui sí si verdadero 是 真 有 启用 上架 已上架 在售");
    private static final Set<String> NO = words(
            "false no n f 0 off ✗ ✘ inactive disabled draft archived falsch nein faux non falso 否 假 无 停用 禁用 下架 已下架 未上架");

    private TextParser() {}

    /** Reads a SKU as the merchant wrote it, which may be any text that a spreadsheet has not mangled. */
    public static String articleNumber(Cell cell) {
        String code = code(cell);
        if (REFORMATTED.matcher(cell.text()).matches()) {
            throw new InvalidCell(
                    "was taken for a date or an amount by the spreadsheet; format the column as text and enter it again, or put an apostrophe before it");
        }
        return code;
    }

    /** Tells whether {@link #articleNumber} would refuse or change this text. */
    public static boolean isMangled(String text) {
        return Stream.of(KEPT_AS_TEXT, EXPONENT, REFORMATTED)
                .anyMatch(pattern -> pattern.matcher(text).matches());
    }

    /** Reads text of which every character counts, such as a SKU or a tracking number. */
    public static String code(Cell cell) {
        String shown = shown(cell);
        Matcher kept = KEPT_AS_TEXT.matcher(shown);
        String bare = kept.matches() ? kept.replaceFirst("$1$2") : shown;
        if (EXPONENT.matcher(bare).matches()) {
            throw lostDigits();
        }
        return bare;
    }

    /** Turns line breaks into LF and accents into NFC, so that a text is the same whichever system saved the file. */
    public static String text(Cell cell, int mostCharacters) {
        String text = shown(cell);
        if (!cell.exact()) {
            text = text.indexOf('\r') < 0 ? text : LINE_BREAK.matcher(text).replaceAll("\n");
            text = Normalizer.normalize(text, Normalizer.Form.NFC);
        }
        if (!StrictJson.isUnicode(text)) {
            throw new InvalidCell("is not valid Unicode");
        }
        if (text.length() > mostCharacters) {
            throw new InvalidCell("has " + text.length() + " characters, and may have " + mostCharacters);
        }
        return text;
    }

    public static boolean flag(Cell cell) {
        String word = Normalizer.normalize(cell.text(), Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
        if (WITH_DECIMALS.matcher(word).matches()) {
            word = word.substring(0, 1);
        }
        if (!YES.contains(word) && !NO.contains(word)) {
            throw new InvalidCell("must be yes or no, true or false, 1 or 0");
        }
        return YES.contains(word);
    }

    private static String shown(Cell cell) {
        BigDecimal number = cell.number();
        if (number == null || number.scale() > 0 || number.signum() < 0) {
            return cell.text();
        }
        if (cell.text().length() > EXACT_DIGITS) {
            throw lostDigits();
        }
        return cell.format().show(cell.text());
    }

    public static InvalidCell lostDigits() {
        return new InvalidCell(
                "was taken for a number by the spreadsheet, and has lost digits; format the column as text and enter it again");
    }

    private static Set<String> words(String words) {
        return Set.of(words.split(" ", -1));
    }
}
