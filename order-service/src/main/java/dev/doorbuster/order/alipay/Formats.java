package dev.doorbuster.order.alipay;

import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How Alipay writes money, times and what is bought. */
final class Formats {
    static final String CURRENCY = "CNY";

    /** Alipay's times name no zone. They are all in Beijing's. */
    static final ZoneOffset BEIJING = ZoneOffset.ofHours(8);

    static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(BEIJING);

    /** Alipay forbids "special characters, such as / = &" in a subject, and gives no full list. These are harmless. */
    private static final Pattern PLAIN_WORD = Pattern.compile(
            "[[\\p{L}\\p{Mn}\\p{Mc}\\p{N}_.:()×’，、（）-]&&[^\\x{FE00}-\\x{FE0F}\\x{10000}-\\x{10FFFF}]]+");

    /** Alipay takes 256, which this keeps even if it counts bytes. */
    private static final int LONGEST_SUBJECT = 85;

    private Formats() {}

    /** 1999 fen are "19.99". */
    static String yuan(long fen) {
        return BigDecimal.valueOf(fen, 2).toPlainString();
    }

    /** Throws a {@link NumberFormatException} if the text is no amount. */
    static long fen(String yuan) {
        if (!yuan.matches("-?\\d{1,12}(\\.\\d{1,2})?")) {
            throw new NumberFormatException();
        }
        return new BigDecimal(yuan).movePointRight(2).longValueExact();
    }

    /** "Tea & cups 🍵" becomes "Tea cups". The result is empty if the text has no plain word. */
    static String subject(String text) {
        String words = PLAIN_WORD
                .matcher(text.replace('\'', '’'))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.joining(" "));
        return words.substring(0, Math.min(words.length(), LONGEST_SUBJECT)).strip();
    }
}
