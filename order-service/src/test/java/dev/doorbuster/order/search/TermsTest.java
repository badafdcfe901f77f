package dev.doorbuster.order.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.shipping.Address;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TermsTest {
    @Test
    void anOrderWithoutABuyerIsNotFoundByAnEmptyId() {
        assertThat(Terms.ofOrder("s1-0a", "", null, List.of())).doesNotContainAnyElementsOf(Terms.ofSearch("#"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Alice Smith                      | alice             | true
            Alice Smith                      | "  SMITH,  alice" | true
            Alice Smith                      | Ａｌｉｃｅ        | true
            Alice Smith                      | Alice Jones       | false
            Alice Smith                      | Ali               | false
            Alice Smith                      | Alice%            | false
            Alice Smith                      | Al_ce             | false
            Alice Smith                      | "#"               | false
            100%_sure                        | 100%_SURE         | true
            Zoë Søren-Weiß                   | zoe soren weiss   | true
            Jose Nunez                       | Núñez             | true
            Seán O’Brien                     | o'brien           | true
            Juan Carlos de la Cruz Rodriguez | juan rodriguez    | true
            Juan Carlos de la Cruz Rodriguez | cruz              | true
            张三                             | 张三              | true
            张 三                            | 张三              | true
            张三                             | 张 三             | true
            张三丰                           | 张三              | false
            """)
    void aNameIsFoundByItsWords(String name, String search, boolean found) {
        assertThat(finds(search, new Address(name, null, "1 Main Street", null, "Leeds", null, null, "GB")))
                .isEqualTo(found);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            +44 (0)20 7946-0958 | GB      | 020 7946 0958     | true
            +44 20 7946 0958    | US      | 2079460958        | true
            020 7946 0958       | gb      | +44 20 7946 0958  | true
            020 7946 0958       | GB      | 442079460958      | true
            020 7946 0958       | England | 0044 20 7946 0958 | true
            138-0013-8000       | CN      | +8613800138000    | true
            +86 138 0013 8000   | 中国    | １３８００１３８０００ | true
            (415) 555-0100 x12  | US      | 415.555.0100      | true
            Tel. 030 1234567    | DE      | tel. 030 1234567  | true
            555-0100            | US      | 5550100           | true
            +1 415 555 0100     | US      | +1 315 555 0100   | false
            +1 415 555 0100     | US      | 0100              | false
            """)
    void aPhoneIsFoundWithOrWithoutItsCountryCode(String phone, String country, String search, boolean found) {
        assertThat(finds(search, new Address("Ann", phone, "1 Main Street", null, "Leeds", null, null, country)))
                .isEqualTo(found);
    }

    private static boolean finds(String search, Address address) {
        return !Collections.disjoint(Terms.ofSearch(search), Terms.ofOrder("cart-1", "buyer", address, List.of()));
    }
}
