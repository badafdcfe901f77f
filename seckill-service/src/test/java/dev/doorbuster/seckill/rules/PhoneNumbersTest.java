package dev.doorbuster.seckill.rules;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PhoneNumbersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            EUR | +1 (415) 555-2671       | +14155552671
            EUR | +14155552671            | +14155552671
            EUR | tel:+1-415-555-2671     | +14155552671
            EUR | 001 415 555 2671        | +14155552671
            EUR | 14155552671             | +14155552671
            USD | 001 415 555 2671        | +14155552671
            AUD | 001 415 555 2671        | +14155552671
            USD | ＋１４１５５５５２６７１ | +14155552671
            USD | (415) 555-2671          | +14155552671
            USD | 415.555.2671            | +14155552671
            USD | +1 555 123 4567         | +15551234567
            USD | (555) 123-4567          | +15551234567
            USD | 1-555-123-4567          | +15551234567
            EUR | 15551234567             | +15551234567
            USD | 011 44 20 7946 0018     | +442079460018
            USD | +44 (0)20 7946 0018     | +442079460018
            GBP | 020 7946 0018           | +442079460018
            CNY | 138 1234 5678           | +8613812345678
            USD | 8613812345678           | +8613812345678
            """)
    void everySpellingOfANumberHasOneForm(String currency, String written, String form) {
        assertThat(PhoneNumbers.inOneForm(written, PhoneNumbers.countryOf(currency)))
                .isEqualTo(form);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            EUR | 030 1234567 | (030) 123-45-67
            USD | 555-0100    | 555 0100
            USD | +1 555 0100 | 1-555-0100
            """)
    void punctuationDoesNotCountInANumberThatTheLibraryCannotPlace(String currency, String one, String other) {
        String country = PhoneNumbers.countryOf(currency);

        assertThat(PhoneNumbers.inOneForm(one, country)).isEqualTo(PhoneNumbers.inOneForm(other, country));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            +1 415 555 2671        | +1 415 555 2672
            +1 207 946 0018        | +44 207 946 0018
            +39 02 1234 5678       | +39 2 1234 5678
            +1 415 555 2671 ext. 1 | +1 415 555 2671 ext. 2
            555-2671               | +1 415 555 2671
            """)
    void differentNumbersStayApart(String one, String other) {
        assertThat(PhoneNumbers.inOneForm(one, "US")).isNotEqualTo(PhoneNumbers.inOneForm(other, "US"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Lovelace",
                "home-12",
                "ann+14155552671@shop.example",
                "Xt5EWLLDS7FJjR1c",
                "fp_4155552671",
                "1-800-FLOWERS",
                "212.55.52.167",
                "4242 4242 4242 4242",
                "12345",
                "----"
            })
    void aValueThatIsNoPhoneNumberIsLeftAsItIs(String value) {
        assertThat(PhoneNumbers.inOneForm(value, "US")).isEqualTo(value);
    }
}
