package dev.doorbuster.inventory.productfile;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest extends FileReadingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            USD | 1,234 / 5.50      | 123400
            USD | 1.234 / 5,5       | 123400
            USD | 19.990 / 5.5      | 1999
            USD | 1,234 / 1,000,000 | 123400
            USD | 19.989999999999998 | 1999
            USD | 0,30000000000000004 | 30
            USD | $.99              | 99
            USD | 0,500             | 50
            EUR | 19,- €            | 1900
            EUR | EUR 1.299,00      | 129900
            CHF | CHF 1’299.50      | 129950
            CNY | ￥19.9            | 1990
            CNY | 19.90元           | 1990
            INR | ₹1,23,456.00      | 12345600
            CAD | $5                | 500
            JPY | ¥1,980            | 1980
            JPY | 1980.00円         | 1980
            JPY | ¥3,000            | 3000
            EUR | 1.299,-           | 129900
            KWD | 1.250             | 1250
            """)
    void aPriceIsReadByItselfOrByItsNeighbours(String code, String prices, long first) {
        currency = code;

        assertThat(rows(file("price", prices)).get(0).price()).isEqualTo(first);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            USD | price      | 1,234             | ambiguous
            USD | price      | 1.234 / 5         | ambiguous
            USD | price      | 1,234 / 1.5 / 1,5 | ambiguous
            JPY | price      | 1.500             | ambiguous
            USD | price      | 19.999 / 5.50     | more decimals than USD
            JPY | price      | 19.99             | JPY, which has none
            USD | price      | 19,99 €           | shop's currency
            USD | price      | -5                | from 0 to
            USD | price      | $-5               | from 0 to
            USD | price      | (5)               | not a number
            USD | price      | 10000000000       | from 0 to
            USD | price      | 1,23,4            | not a number
            USD | price      | 1.2.3             | not a number
            USD | price      | 12 5              | not a number
            USD | price      | 5k                | not a number
            USD | price      | 15%               | not a number
            USD | price      | NaN               | not a number
            JPY | price      | 1.23E+11          | lost digits
            USD | stock      | 1.5               | whole number
            USD | stock      | -1                | whole number
            USD | stock      | 5.000             | ambiguous
            USD | stock      | 5 kg              | not a number
            USD | stockDelta | -1000000001       | whole number
            """)
    void aNumberInDoubtIsRefused(String code, String column, String values, String cause) {
        currency = code;

        refused(file(column, values), 2, cause);
    }

    @Test
    void aDeltaMayBeNegative() {
        assertThat(rows(file("stockDelta", "-5 / −1,200 / +3 / '-2")))
                .extracting(ProductRow::stockDelta)
                .containsExactly(-5L, -1200L, 3L, -2L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"en-US", "de-DE", "fr-FR", "de-CH", "pt-BR", "en-IN", "zh-CN", "sv-SE", "nl-NL", "pl-PL"})
    void whatALocaleWritesIsReadBack(String tag) {
        NumberFormat format = NumberFormat.getCurrencyInstance(Locale.forLanguageTag(tag));
        currency = format.getCurrency().getCurrencyCode();
        Random random = new Random(1);
        List<Long> prices = IntStream.range(0, 200)
                .mapToObj(i -> random.nextLong((long) Math.pow(10, 1 + i % 11)))
                .toList();
        String written = prices.stream()
                .map(price -> format.format(BigDecimal.valueOf(price, 2)))
                .collect(Collectors.joining("/"));

        assertThat(rows(file("price", written))).extracting(ProductRow::price).isEqualTo(prices);
    }

    private static String file(String column, String values) {
        String[] each = values.split("/", -1);
        return IntStream.range(0, each.length)
                .mapToObj(i -> "S" + i + "\t" + each[i])
                .collect(Collectors.joining("\n", "sku\t" + column + "\n", "\n"));
    }
}
