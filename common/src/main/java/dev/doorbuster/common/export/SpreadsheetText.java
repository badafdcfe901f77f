package dev.doorbuster.common.export;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts an apostrophe before a text that a spreadsheet would run or rewrite, such as {@code =1+1} or {@code 00123}. */
public final class SpreadsheetText {
    /** What starts a formula or an error value, also after blanks and in full width; and the apostrophe itself. */
    private static final Pattern ACTIVE = Pattern.compile("^(?:[\\t\\r\\n']|[\\p{Z}\\p{C}]*[=+\\-@#＝＋－＠])");

    /** An Excel that expects semicolons starts a new cell there, whatever the quotes say. */
    private static final Pattern AFTER_SEMICOLON = Pattern.compile(";(?=[\\s\"]*[=+\\-@])");

    private static final Pattern GUARDED_AFTER_SEMICOLON = Pattern.compile(";'(?=[\\s\"]*[=+\\-@])");

    private static final Pattern TRUTH = Pattern.compile("(?i)\\s*(?:true|false)\\s*");
    /** The only letters that a spreadsheet takes as part of a number, a date or a time. */
    private static final Pattern NUMERIC_WORDS = Pattern.compile(
            "(?i)jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
                    + "|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|(?<=[\\d.])[et](?=[-+\\d])|(?<=\\d ?)[ap]m?\\s*$|[年月日时分秒]");

    private SpreadsheetText() {}

    public static String guarded(String text) {
        boolean risky = ACTIVE.matcher(text).lookingAt() || TRUTH.matcher(text).matches() || looksNumeric(text);
        String cell =
                text.indexOf(';') < 0 ? text : AFTER_SEMICOLON.matcher(text).replaceAll(";'");
        return risky ? "'" + cell : cell;
    }

    /** Undoes {@link #guarded}. It cannot tell a text's own {@code ;'=} from a guarded {@code ;=}. */
    public static String unguarded(String cell) {
        String text = cell.startsWith("'") ? cell.substring(1) : cell;
        return text.contains(";'") ? GUARDED_AFTER_SEMICOLON.matcher(text).replaceAll(";") : text;
    }

    private static boolean looksNumeric(String text) {
        if (text.chars().noneMatch(Character::isDigit)) {
            return false;
        }
        Matcher word = NUMERIC_WORDS.matcher(text).useTransparentBounds(true);
        for (int i = 0; i < text.length(); i++) {
            if (Character.isLetter(text.charAt(i))) {
                if (!word.region(i, text.length()).lookingAt()) {
                    return false;
                }
                i = word.end() - 1;
            }
        }
        return true;
    }
}
