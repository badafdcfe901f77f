package dev.doorbuster.order.mail;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The texts of one language, and its way of writing times, amounts and items. */
final class Wording {
    /** Line breaks, other control characters, and the marks that turn the direction of text around. */
    private static final Pattern NOT_TEXT =
            Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]+");

    private final Locale locale;
    private final ResourceBundle texts;

    /** A buyer whose language is unknown gets Chinese if the shop sells in yuan, and English otherwise. */
    Wording(@Nullable String language, Currency ofShop) {
        boolean chinese = language == null ? ofShop.getCurrencyCode().equals("CNY") : language.equals("zh");
        this.locale = chinese ? Locale.CHINESE : Locale.ENGLISH;
        this.texts = ResourceBundle.getBundle(
                "mail", locale, ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES));
    }

    /** Each value is put on one line, so that a title or a name cannot pose as a part of the mail. */
    String text(String key, Object... values) {
        return String.format(
                locale,
                texts.getString(key),
                Stream.of(values).map(value -> oneLine(value.toString())).toArray());
    }

    /** We do not know the buyer's time zone, so each language has one, which its pattern names. */
    String time(long epochMs) {
        return DateTimeFormatter.ofPattern(texts.getString("time.pattern"), locale)
                .format(Instant.ofEpochMilli(epochMs).atOffset(ZoneOffset.of(texts.getString("time.offset"))));
    }

    /** It rounds down, so that nobody believes they have more time than they do. */
    String duration(Duration left) {
        if (left.toHours() >= 2) {
            return text("hours", left.toHours());
        }
        if (left.toMinutes() >= 2) {
            return text("minutes", left.toMinutes());
        }
        return left.toSeconds() >= 2 ? text("seconds", left.toSeconds()) : text("second");
    }

    String item(String title, Map<String, String> options) {
        String chosen = options.entrySet().stream()
                .map(option -> text("option", option.getKey(), option.getValue()))
                .collect(Collectors.joining(", "));
        return options.isEmpty() ? oneLine(title) : text("variant", title, chosen);
    }

    static String amount(long minorUnits, String currency) {
        int digits = Math.max(0, Currency.getInstance(currency).getDefaultFractionDigits());
        return BigDecimal.valueOf(minorUnits, digits).toPlainString() + " " + currency;
    }

    static String oneLine(String text) {
        return NOT_TEXT.matcher(text).replaceAll(" ").strip();
    }
}
