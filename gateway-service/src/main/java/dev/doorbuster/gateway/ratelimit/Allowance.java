package dev.doorbuster.gateway.ratelimit;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.problem.Problem;
import java.util.function.BiConsumer;

/** Whether a bucket allows a request. {@code debtMicros} includes that request's cost, also if it was refused. */
public final class Allowance {
    private final Bucket bucket;
    private final long debtMicros;

    Allowance(Bucket bucket, long debtMicros) {
        this.bucket = bucket;
        this.debtMicros = debtMicros;
    }

    public boolean refused() {
        return debtMicros > bucket.maxDebtMicros();
    }

    public Answer refusal() {
        String detail = "The limit " + bucket.limit() + " is " + bucket.rate().perSecond()
                + " requests a second, in bursts of up to " + bucket.rate().burst() + ".";
        return Answer.of(new Problem(429, "RATE_LIMITED", detail, resetSeconds()));
    }

    /** The fields of the IETF's "RateLimit header fields for HTTP". */
    public void headers(BiConsumer<String, String> set) {
        String name = '"' + bucket.limit() + '"';
        set.accept("RateLimit-Policy", name + ";q=" + bucket.rate().burst() + ";w=" + seconds(bucket.maxDebtMicros()));
        set.accept("RateLimit", name + ";r=" + remaining() + ";t=" + resetSeconds());
    }

    public Allowance tighter(Allowance other) {
        return other.refused() || other.remaining() < remaining() ? other : this;
    }

    /** More than a fifth of the burst is gone, which no ordinary buyer does. */
    boolean runningLow() {
        return debtMicros * 5 > bucket.maxDebtMicros();
    }

    private long remaining() {
        return Math.max(0, (bucket.maxDebtMicros() - debtMicros) / bucket.costMicros());
    }

    /** Until a refused request would pass; otherwise until the bucket is full. */
    private int resetSeconds() {
        return seconds(refused() ? debtMicros - bucket.maxDebtMicros() : debtMicros);
    }

    private static int seconds(long micros) {
        return (int) Math.max(1, (micros + 999_999) / 1_000_000);
    }
}
