package dev.doorbuster.gateway.ratelimit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.gateway.limits.Rate;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LocalBucketsTest {
    private static final long SECOND = 1_000_000;
    private final LocalBuckets buckets = new LocalBuckets();
    private final Bucket alice = new Bucket("attemptsPerUser", "alice", new Rate(5, 10));

    @Test
    void aBucketGivesItsBurstAndThenItsRate() {
        assertThat(granted(100, 0, alice)).isEqualTo(10);
        assertThat(granted(100, SECOND / 5 - 1, alice)).isZero();
        assertThat(granted(100, SECOND / 5, alice)).isEqualTo(1);
        assertThat(granted(100, 60 * SECOND, alice)).isEqualTo(10);
    }

    @Test
    void whatOtherGatewaysGrantedIsPaidForAndRetryAfterSaysHowLong() {
        buckets.owes(alice, 4 * SECOND, 0);
        assertThat(buckets.take(alice, 0).allowance().refusal().retryAfterSeconds())
                .isEqualTo(3);
        assertThat(granted(100, 2 * SECOND, alice)).isZero();
        assertThat(granted(100, 3 * SECOND, alice)).isEqualTo(5);
    }

    @Test
    void theHeadersNameTheTightestLimit() {
        Map<String, String> headers = new HashMap<>();
        buckets.take(new Bucket("perAddress", "a", new Rate(200, 400)), 0)
                .allowance()
                .tighter(buckets.take(alice, 0).allowance())
                .headers(headers::put);
        assertThat(headers)
                .containsEntry("RateLimit-Policy", "\"attemptsPerUser\";q=10;w=2")
                .containsEntry("RateLimit", "\"attemptsPerUser\";r=9;t=1");
    }

    @Test
    void aMillionKeysAllGetABucketAndDoNotFreeAFlooder() {
        long flooderGranted = 0;
        long othersGranted = 0;
        for (int i = 0; i < 1_000_000; i++) {
            othersGranted += granted(1, 0, new Bucket("attemptsPerUser", "buyer-" + i, alice.rate()));
            flooderGranted += i % 100 == 0 ? granted(1, 0, alice) : 0;
        }
        assertThat(othersGranted).isEqualTo(1_000_000);
        assertThat(flooderGranted).isEqualTo(10);
    }

    @Test
    void anEntryAndAPurchaseAreReportedOnlyIfMoreFollows() {
        assertThat(reported(2, 0)).isZero();
        assertThat(reported(1, 0)).isEqualTo(3 * alice.costMicros());
        assertThat(reported(100, 0)).isEqualTo(7 * alice.costMicros());
        assertThat(reported(2, 60 * SECOND)).isZero();
    }

    @Test
    void atNoPaceDoesMoreThanATenthOfTheRateGoUnreported() {
        long nowMicros = 0;
        for (long pause = SECOND / 10; pause < 8 * SECOND; pause += SECOND / 10) {
            long unreported = 0;
            for (int round = 0; round < 100; round++) {
                nowMicros += pause;
                for (int i = 0; i < 2; i++) {
                    LocalBuckets.Taken taken = buckets.take(alice, nowMicros);
                    unreported += taken.allowance().refused() ? 0 : alice.costMicros() - taken.reportMicros();
                }
            }
            assertThat(unreported).as("two requests every %d µs", pause).isLessThanOrEqualTo(100 * pause / 10);
        }
    }

    private long reported(int requests, long nowMicros) {
        return IntStream.range(0, requests)
                .mapToLong(i -> buckets.take(alice, nowMicros).reportMicros())
                .sum();
    }

    private long granted(int requests, long nowMicros, Bucket bucket) {
        return IntStream.range(0, requests)
                .filter(i -> !buckets.take(bucket, nowMicros).allowance().refused())
                .count();
    }
}
