package dev.doorbuster.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Currency;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class DemoCatalogueTest {
    @ParameterizedTest
    @CsvSource({"USD, 1800, 5000, 490, 7500", "JPY, 1800, 5000, 490, 7500", "KWD, 18000, 50000, 4900, 75000"})
    void amountsFollowTheCurrencysDecimals(String currency, long mug, long firstTier, long fee, long freeOver)
            throws IOException {
        JsonNode demo = DemoCatalogue.read(Currency.getInstance(currency));

        assertThat(demo.at("/products/demo-mug/price").asLong()).isEqualTo(mug);
        assertThat(demo.at("/promotions/demo-kitchen/tiers/0/minSubtotal").asLong())
                .isEqualTo(firstTier);
        assertThat(demo.at("/shippingProfiles/demo/rates/0/fee").asLong()).isEqualTo(fee);
        assertThat(demo.at("/shippingProfiles/demo/rates/0/freeOver").asLong()).isEqualTo(freeOver);
    }
}
