package dev.doorbuster.common.shipping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.shipping.ShippingProfile.Rate;
import dev.doorbuster.common.shipping.ShippingRates.Fee;
import dev.doorbuster.common.shipping.ShippingRates.Line;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShippingRatesTest {
    private static final ShippingProfile PARCEL = new ShippingProfile(
            "parcel",
            List.of(
                    new Rate(List.of("DE"), 490, 5000L),
                    new Rate(List.of("DE", "FR"), 990, 9000L),
                    new Rate(null, 300, null)));
    private static final ShippingProfile BULKY =
            new ShippingProfile("bulky", List.of(new Rate(List.of("DE", "US"), 2900, 4000L)));
    private static final ShippingProfile DEFAULT = new ShippingProfile("default", List.of(new Rate(null, 100, null)));
    private static final ShippingRates RATES = new ShippingRates(List.of(PARCEL, BULKY));
    private static final Line MUG = new Line("MUG", "parcel");
    private static final Line CHAIR = new Line("CHAIR", "bulky");
    private static final Line PLAIN = new Line("PLAIN", null);

    @ParameterizedTest
    @CsvSource({"DE, 4999, 490, 1", "DE, 5000, 0,", "' de ', 1000, 490, 4000", "FR, 5000, 990, 4000", "JP, 99999, 300,"
    })
    void theFirstRateThatMatchesAppliesAndIsFreeFromItsThreshold(String country, long goods, long fee, Long shortfall) {
        assertThat(RATES.feeFor(List.of(MUG), country, goods)).isEqualTo(new Fee(fee, shortfall));
    }

    @ParameterizedTest
    @CsvSource({"DE, 1000, 2900, 4000", "DE, 4000, 490, 1000", "DE, 5000, 0,", "US, 1000, 2900,"})
    void anOrderPaysTheHighestFeeAndShipsFreeOnlyWhenAllItsProfilesDo(
            String country, long goods, long fee, Long shortfall) {
        assertThat(RATES.feeFor(List.of(MUG, CHAIR, MUG), country, goods)).isEqualTo(new Fee(fee, shortfall));
    }

    @Test
    void aLineThatNamesNoProfileHasDefaultIfThereIsOne() {
        ShippingRates withDefault = new ShippingRates(List.of(PARCEL, DEFAULT));

        assertThat(RATES.profilesOf(List.of(PLAIN))).isEmpty();
        assertThat(RATES.feeFor(List.of(PLAIN), "DE", 1).amount()).isZero();
        assertThat(withDefault.profilesOf(List.of(MUG, PLAIN, MUG))).containsExactly("parcel", "default");
        assertThat(withDefault.feeFor(List.of(PLAIN), "Any text will do", 1).amount())
                .isEqualTo(100);
    }

    @Test
    void aRefusalNamesTheLineThatCannotBeShipped() {
        Problem refusal = refusal("FR", MUG, CHAIR);

        assertThat(refusal.sku()).isEqualTo("CHAIR");
        assertThat(refusal.detail()).isEqualTo("CHAIR is not shipped to FR.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Germany", "DEU", "UK", "ＤＥ", "DE\u200B", "ß"})
    void textThatIsNoCodePaysTheHighestFeeOfAProfileThatShipsEverywhere(String country) {
        assertThat(RATES.feeFor(List.of(MUG), country, 1000).amount()).isEqualTo(990);
        assertThat(RATES.feeFor(List.of(MUG), country, 9000).amount()).isEqualTo(300);
        assertThat(refusal(country, CHAIR).detail()).contains("two-letter code");
    }

    @Test
    void aProfileThatIsGoneDoesNotMakeShippingFree() {
        assertThat(refusal("DE", new Line(null, "default")).detail()).contains("no longer exists");
    }

    private static Problem refusal(String country, Line... lines) {
        Problem problem = catchThrowableOfType(ProblemException.class, () -> RATES.feeFor(List.of(lines), country, 1))
                .problem();
        assertThat(problem.code()).isEqualTo("NOT_SHIPPED_THERE");
        return problem;
    }
}
