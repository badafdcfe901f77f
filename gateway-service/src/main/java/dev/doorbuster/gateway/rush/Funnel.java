package dev.doorbuster.gateway.rush;

import dev.doorbuster.common.attempt.Answer;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Counts where attempts end. */
final class Funnel {
    enum Layer {
        NOTICE,
        RATE_LIMIT,
        SHEDDING,
        ADMISSION,
        GATE
    }

    private final Map<Layer, Counter> counters = new EnumMap<>(Layer.class);

    Funnel(MeterRegistry registry) {
        for (Layer layer : Layer.values()) {
            counters.put(
                    layer,
                    registry.counter(
                            "doorbuster.attempts", "layer", layer.name().toLowerCase(Locale.ROOT)));
        }
    }

    Answer count(Layer layer, Answer answer) {
        Objects.requireNonNull(counters.get(layer)).increment();
        return answer;
    }
}
