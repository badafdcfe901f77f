package dev.doorbuster.gateway.rush;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.attempt.Stage;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The metrics of the attempts on all sales. Every series exists from the start, so an attempt costs one addition. */
final class AttemptMeters {
    /** The outcomes other than a refusal at some {@link Stage}. */
    private enum Other {
        ADMITTED,
        ACCEPTED,
        INVALID,
        FAILED
    }

    private static final int STAGES = Stage.values().length;

    private final Counter[][] byLayer;
    private final Timer gateWait;

    AttemptMeters(MeterRegistry metrics) {
        this.byLayer = Arrays.stream(AttemptCounts.Layer.values())
                .map(layer -> register(label(layer), metrics))
                .toArray(Counter[][]::new);
        this.gateWait = metrics.timer("doorbuster.gate.wait");
    }

    @SuppressWarnings("EnumOrdinal") // The arrays are made from the same enums.
    void count(AttemptCounts.Layer layer, Answer answer, @Nullable Stage stage) {
        int outcome = stage != null
                ? stage.ordinal()
                : STAGES + other(answer.status()).ordinal();
        byLayer[layer.ordinal()][outcome].increment();
    }

    void waited(long millis) {
        gateWait.record(millis, TimeUnit.MILLISECONDS);
    }

    private static Other other(int status) {
        if (status < 400) {
            return status == 202 ? Other.ACCEPTED : Other.ADMITTED;
        }
        return status < 500 ? Other.INVALID : Other.FAILED;
    }

    private static Counter[] register(String layer, MeterRegistry metrics) {
        Counter[] outcomes = Stream.<Enum<?>>concat(Arrays.stream(Stage.values()), Arrays.stream(Other.values()))
                .map(outcome -> metrics.counter("doorbuster.funnel", "layer", layer, "outcome", label(outcome)))
                .toArray(Counter[]::new);
        FunctionCounter.builder(
                        "doorbuster.attempts",
                        outcomes,
                        all -> Arrays.stream(all).mapToDouble(Counter::count).sum())
                .tag("layer", layer)
                .register(metrics);
        return outcomes;
    }

    private static String label(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
