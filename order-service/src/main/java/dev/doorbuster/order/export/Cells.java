package dev.doorbuster.order.export;

import dev.doorbuster.common.export.SpreadsheetText;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns values into cells, so that a spreadsheet neither runs nor rewrites them. */
public final class Cells {
    private Cells() {}

    /** An amount in minor units, which becomes a number in major units. */
    public record Money(long amount, String currency) {
        BigDecimal major() {
            try {
                return BigDecimal.valueOf(
                        amount, Math.max(0, Currency.getInstance(currency).getDefaultFractionDigits()));
            } catch (IllegalArgumentException unknownCurrency) {
                // A provider can report any three letters.
                return BigDecimal.valueOf(amount);
            }
        }
    }

    static String of(@Nullable Object value, char decimalMark) {
        if (value instanceof Money money) {
            return money.major().toPlainString().replace('.', decimalMark);
        }
        return value instanceof String text ? SpreadsheetText.guarded(text) : Objects.toString(value, "");
    }
}
