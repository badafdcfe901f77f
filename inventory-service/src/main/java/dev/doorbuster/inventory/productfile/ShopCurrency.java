package dev.doorbuster.inventory.productfile;

import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.inventory.importing.ColumnNames;
import dev.doorbuster.inventory.importing.InvalidCell;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Currency;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Knows the decimals of the shop's currency, and the signs by which a file may name it, such as $, US$ or USD. */
public final class ShopCurrency {
    private static final Map<String, String> WORDS = Map.of(
            "CNY", "元 RMB 人民币 块", "JPY", "円 日元 YEN", "USD", "美元 美金", "EUR", "欧元 EURO", "TWD", "元", "HKD", "元 港币");
    private static final Pattern SYMBOL = Pattern.compile("[A-Z]{0,3}\\p{Sc}");
    private static final Set<String> NAMES = Stream.concat(
                    Currency.getAvailableCurrencies().stream().map(Currency::getCurrencyCode),
                    WORDS.values().stream().flatMap(ShopCurrency::words))
            .collect(Collectors.toSet());

    private final Currency currency;
    private final Set<String> signs = new HashSet<>();

    public ShopCurrency(Currency currency) {
        this.currency = currency;
        String code = currency.getCurrencyCode();
        Stream<String> symbols = Stream.concat(
                        Stream.of(Locale.US, Locale.CANADA, Locale.CHINA),
                        Arrays.stream(Locale.getAvailableLocales()).filter(this::isCurrencyOf))
                .map(currency::getSymbol);
        Stream.of(Stream.of("", code), symbols, words(WORDS.getOrDefault(code, "")))
                .flatMap(names -> names)
                .forEach(sign -> signs.add(key(sign)));
    }

    /** Returns true for the sign or code of any currency, not only of the shop's. */
    static boolean isSign(String text) {
        return NAMES.contains(key(text)) || SYMBOL.matcher(key(text)).matches();
    }

    /** Returns true for a sign of the shop's currency, and for no sign at all. */
    boolean accepts(String sign) {
        return sign.isEmpty() || signs.contains(key(sign));
    }

    String mismatchMessage() {
        return "is not in the shop's currency, " + currency.getCurrencyCode();
    }

    String code() {
        return currency.getCurrencyCode();
    }

    public int digits() {
        return Math.max(0, currency.getDefaultFractionDigits());
    }

    long minorUnits(BigDecimal major) {
        BigDecimal minor = major.movePointRight(digits());
        if (minor.signum() < 0 || minor.compareTo(BigDecimal.valueOf(Bounds.PRICE)) > 0) {
            throw new InvalidCell("must be from 0 to " + BigDecimal.valueOf(Bounds.PRICE, digits()));
        }
        if (minor.stripTrailingZeros().scale() > 0) {
            throw new InvalidCell("has more decimals than %s, which has %s; round it"
                    .formatted(currency.getCurrencyCode(), digits() == 0 ? "none" : digits()));
        }
        return minor.longValue();
    }

    private boolean isCurrencyOf(Locale locale) {
        try {
            return currency.equals(Currency.getInstance(locale));
        } catch (IllegalArgumentException noCountry) {
            return false;
        }
    }

    private static Stream<String> words(String text) {
        return Arrays.stream(text.split(" ", -1));
    }

    private static String key(String sign) {
        return ColumnNames.key(sign).toUpperCase(Locale.ROOT);
    }
}
