package dev.doorbuster.cart.pricing;

import static dev.doorbuster.cart.promotion.Given.results;
import static dev.doorbuster.cart.promotion.Given.rules;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.common.request.Bounds;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OffersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'PERCENT_OFF','percent':10                                  | 1 | 4995  | 500
            'PERCENT_OFF','percent':10                                  | 1 | 4994  | 499
            'PERCENT_OFF','percent':10                                  | 3 | 5     | 2
            'PERCENT_OFF','percent':10                                  | 1 | 4     | NOTHING_TO_SAVE
            'PERCENT_OFF','percent':0.29                                | 1 | 10000 | 29
            'PERCENT_OFF','percent':100                                 | 1 | 4995  | 4995
            'PERCENT_OFF','percent':50,'maxDiscount':700                | 1 | 4995  | 700
            'AMOUNT_OFF','amount':1000                                  | 3 | 1000  | 1000
            'AMOUNT_OFF','amount':50000                                 | 1 | 10000 | 10000
            'AMOUNT_OFF','amount':1                                     | 1 | 0     | NOTHING_TO_SAVE
            'AMOUNT_OFF','amount':1000,'minSubtotal':10000              | 2 | 5000  | 1000
            'AMOUNT_OFF','amount':1000,'minSubtotal':10000              | 1 | 6000  | BELOW_THRESHOLD 4000
            'AMOUNT_OFF','amount':30,'minSubtotal':200,'repeat':true    | 1 | 599   | 60
            'AMOUNT_OFF','amount':30,'minSubtotal':200,'repeat':true    | 1 | 600   | 90
            'AMOUNT_OFF','amount':300,'minSubtotal':200,'repeat':true   | 1 | 599   | 599
            'AMOUNT_OFF','amount':999999999999,'minSubtotal':1,'repeat':true | 2 | 999999999999 | 1999999999998
            'TIERED','tiers':[{'minSubtotal':500,'amount':7},{'minSubtotal':100,'amount':9}] | 1 | 99  | BELOW_THRESHOLD 1
            'TIERED','tiers':[{'minSubtotal':500,'amount':7},{'minSubtotal':100,'amount':9}] | 1 | 499 | 9
            'TIERED','tiers':[{'minSubtotal':500,'amount':7},{'minSubtotal':100,'amount':9}] | 1 | 500 | 7
            'TIERED','minSubtotal':50,'tiers':[{'minSubtotal':100,'amount':9}] | 1 | 10 | BELOW_THRESHOLD 90
            'BUY_X_GET_Y','buy':3,'get':2                               | 3 | 100   | TOO_FEW_UNITS 2
            'BUY_X_GET_Y','buy':3,'get':2                               | 9 | 100   | 200
            'BUY_X_GET_Y','buy':3,'get':2                               | 10 | 100  | 400
            """)
    void anOfferOnOneLine(String offer, int quantity, long unitPrice, String result) {
        Priced priced = price("{'name':'P','type':" + offer + "}", new Line("A", null, quantity, unitPrice));

        assertThat(results(priced)).containsExactly("P " + result);
    }

    @Test
    void ofEquallyCheapUnitsThoseOfTheSmallerSkuAreFree() {
        Priced priced = price(
                "{'name':'P','type':'BUY_X_GET_Y','buy':1,'get':1}",
                new Line("a", null, 2, 100),
                new Line("Z", null, 2, 100),
                new Line("A", null, 2, 101));

        assertThat(priced.discountBySku()).isEqualTo(Map.of("Z", 200L, "a", 100L));
    }

    @Test
    void theLargestCartIsSplitExactly() {
        Line[] lines = IntStream.range(100, 300)
                .mapToObj(n -> new Line("S" + n, null, 999, Bounds.PRICE))
                .toArray(Line[]::new);

        Priced priced = price("{'name':'P','type':'PERCENT_OFF','percent':99.99}", lines);

        assertThat(priced.subtotal()).isEqualTo(199_799_999_999_800_200L);
        assertThat(priced.total()).isEqualTo(19_979_999_999_980L);
        assertThat(priced.discountBySku())
                .containsEntry("S119", 998_900_099_999_002L)
                .containsEntry("S120", 998_900_099_999_001L);
    }

    @Test
    void aNewTypeIsOneNewClass() {
        Line line = new Line("A", null, 3, 400);

        assertThat(price("{'name':'P','type':'UP_TO_PRICE','price':1000}", line).total())
                .isEqualTo(1000);
        assertThatThrownBy(() -> price("{'name':'P','type':'UP_TO_PRICE','price':0}", line))
                .hasMessageStartingWith("price must");
    }

    private static Priced price(String promotion, Line... lines) {
        return rules(promotion).price(List.of(lines), Set.of(), Map.of());
    }
}
