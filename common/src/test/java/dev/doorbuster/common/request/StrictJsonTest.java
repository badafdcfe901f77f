package dev.doorbuster.common.request;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.common.problem.ProblemException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.JacksonException;

class StrictJsonTest {
    record Body(Instant endsAt, String title, Map<String, String> names) {}

    @ParameterizedTest
    @ValueSource(strings = {"9999-12-31T23:59:59-05:00", "0000-01-01T00:00:00+00:01", "+10000-01-01T00:00:00+05:00"})
    void aTimeThatCouldNotBeReadBackIsRefusedInABodyAndInAQuery(String time) {
        isRefused("{\"endsAt\":\"" + time + "\"}", "endsAt must be");
        assertThatThrownBy(() -> StrictJson.MAPPER.convertValue(time, Instant.class))
                .isInstanceOfAny(JacksonException.class, IllegalArgumentException.class);
    }

    @Test
    void aTimeNearEitherEndIsAcceptedExactlyIfItsYearInUtcHasFourDigits() {
        Random random = new Random(1);
        for (String end : List.of("0000-01-01T00:00:00Z", "9999-12-31T23:59:59.999Z")) {
            assertThat(read("{\"endsAt\":\"" + end + "\"}").endsAt()).isEqualTo(Instant.parse(end));
            for (int i = 0; i < 1000; i++) {
                Instant time = Instant.parse(end).plusNanos(random.nextLong(-1L << 46, 1L << 46) >> random.nextInt(30));
                String text = DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                        time.atOffset(ZoneOffset.ofTotalSeconds(60 * random.nextInt(-1080, 1081))));
                String json = "{\"endsAt\":\"" + text + "\"}";

                if (Character.isDigit(text.charAt(0))
                        && Character.isDigit(time.toString().charAt(0))) {
                    assertThat(readTwice(json).endsAt()).isEqualTo(time.truncatedTo(ChronoUnit.MILLIS));
                } else {
                    isRefused(json, "endsAt");
                }
            }
        }
    }

    @Test
    void aTextIsAcceptedExactlyIfUtf8KeepsIt() {
        Random random = new Random(2);
        char[] edges = {0, ' ', 0x7f, 0x80, 0xd7ff, 0xd800, 0xdbff, 0xdc00, 0xdfff, 0xe000, 0xfeff, 0xffff};
        for (int i = 0; i < 1000; i++) {
            StringBuilder text = new StringBuilder();
            StringBuilder escaped = new StringBuilder();
            random.ints(3, 0, edges.length).forEach(pick -> {
                text.append(edges[pick]);
                escaped.append("\\u%04x".formatted((int) edges[pick]));
            });
            String json = "{\"title\":\"" + escaped + "\"}";

            if (new String(text.toString().getBytes(UTF_8), UTF_8).contentEquals(text)) {
                assertThat(readTwice(json).title()).isEqualTo(text.toString());
            } else {
                isRefused(json, "title");
            }
        }
    }

    @Test
    void halfASurrogatePairIsNoKeyOfAMap() {
        isRefused("{\"names\":{\"a\\ud83d\":\"b\"}}", "");
        assertThatThrownBy(() -> StrictJson.MAPPER.convertValue(Map.of("names", Map.of("a\ud83d", "b")), Body.class))
                .satisfies(
                        fault -> assertThat(StrictJson.explain(fault).detail()).startsWith("names must be"));
    }

    private static void isRefused(String json, String cause) {
        assertThatThrownBy(() -> read(json))
                .as(json)
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        ProblemException.class,
                        refused -> assertThat(refused.problem().status()).isEqualTo(400));
    }

    private static Body readTwice(String json) {
        return read(StrictJson.MAPPER.writeValueAsString(read(json)));
    }

    private static Body read(String json) {
        return StrictJson.read(json.getBytes(UTF_8), Body.class);
    }
}
