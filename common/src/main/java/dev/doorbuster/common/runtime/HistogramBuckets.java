package dev.doorbuster.common.runtime;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.distribution.DistributionStatisticConfig;
import java.util.stream.DoubleStream;
import org.springframework.stereotype.Component;

/** Makes each of Doorbuster's timers and summaries a histogram with fixed buckets, which add up over instances. */
@Component
class HistogramBuckets implements MeterFilter {
    /** An alert counts the answers beyond 200 ms, so that one must stay. */
    private static final double[] NANOS = DoubleStream.of(0.1, 1, 5, 10, 25, 50, 100, 200, 500, 1000, 2500, 10_000)
            .map(millis -> millis * 1e6)
            .toArray();

    private static final double[] SIZES = {1, 3, 10, 30, 100, 300, 1000};

    @Override
    public DistributionStatisticConfig configure(Meter.Id id, DistributionStatisticConfig config) {
        if (!id.getName().startsWith("doorbuster.")) {
            return config;
        }
        return DistributionStatisticConfig.builder()
                .serviceLevelObjectives(id.getType() == Meter.Type.TIMER ? NANOS : SIZES)
                .build()
                .merge(config);
    }
}
