package dev.doorbuster.seckill.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class EligibilityRulesTest {
    private static final long NOW_MS = Instant.parse("2030-01-02T00:00:00Z").toEpochMilli();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1893456000                  | true
            1893456001                  | false
            1893456000000               | true
            1893456000001               | false
            "2030-01-01T08:00:00+08:00" | true
            "2030-01-01T00:00:00"       | false
            999999999999999999          | false
            null                        | false
            """)
    void anAccountIsOldEnoughFromTheMillisecondOn(String createdAt, boolean eligible) {
        assertThat(qualifies(new Eligibility(86_400, "it", null, null), createdAt))
                .isEqualTo(eligible);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true        | true
            [false, 1]  | true
            "FALSE"     | false
            0           | false
            " "         | false
            []          | false
            {"a": true} | false
            """)
    void aRequiredClaimMustBeNeitherFalseNorEmpty(String value, boolean eligible) {
        assertThat(qualifies(new Eligibility(null, null, "it", null), value)).isEqualTo(eligible);
    }

    private static boolean qualifies(Eligibility terms, String json) {
        return terms.objection(JsonMapper.shared().readTree("{\"it\": " + json + "}"), NOW_MS) == null;
    }
}
