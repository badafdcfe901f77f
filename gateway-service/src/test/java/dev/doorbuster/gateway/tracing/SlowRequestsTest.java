package dev.doorbuster.gateway.tracing;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

class SlowRequestsTest {
    @Test
    void aFloodGivesFewLinesWhichCountTheRest() {
        ListAppender<ILoggingEvent> logged = new ListAppender<>();
        logged.start();
        ((Logger) LoggerFactory.getLogger("doorbuster.slow")).addAppender(logged);
        long startNanos = System.nanoTime();
        SlowRequests slow = new SlowRequests(new TraceSettings(10, 1000));

        long requests = 0;
        for (; logged.list.size() < 3; requests++) {
            slow.log(() -> new EndedRequest("id", "GET", "/api/v1/cart", 200), 1000, "");
        }

        assertThat(Duration.ofNanos(System.nanoTime() - startNanos)).isGreaterThan(Duration.ofMillis(399));
        assertThat(logged.list.stream()
                        .flatMap(line -> line.getKeyValuePairs().stream())
                        .filter(field -> field.key.equals("notLogged"))
                        .mapToLong(field -> (Long) field.value)
                        .sum())
                .isEqualTo(requests - 3);
    }

    @ParameterizedTest
    @CsvSource({"1000, 999, false", "1000, 1000, true", "0, 60000, false"})
    void theThresholdDecidesAndZeroTurnsItOff(int thresholdMs, long durationMs, boolean slow) {
        assertThat(new SlowRequests(new TraceSettings(10, thresholdMs)).isSlow(durationMs))
                .isEqualTo(slow);
    }

    @ParameterizedTest
    @CsvSource({
        "/api/v1/sales/s1/entry?token=secret, /api/v1/sales/s1/entry",
        "/api/v1/sales/s1/purchases/signed, /api/v1/sales/s1/purchases/***",
        "/api/v1/cart/coupons/SAVE5, /api/v1/cart/coupons/***",
        "/api/v1/admin/buyers/ann@mail.example, /api/v1/admin/buyers/***",
        "/api/v1/sandbox/payments/p1, /api/v1/sandbox/payments/***",
        "'/api/v1/orders/a\nb', /api/v1/orders/a_b"
    })
    void aPathIsToldWithoutItsQueryCredentialsOrLineBreaks(String path, String told) {
        assertThat(new EndedRequest("id", "GET", path, 200).path()).isEqualTo(told);
    }
}
