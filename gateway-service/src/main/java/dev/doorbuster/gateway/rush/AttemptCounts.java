package dev.doorbuster.gateway.rush;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.attempt.Stage;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.gateway.background.DelayedTasks;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiFunction;
import reactor.core.publisher.Mono;

/** Counts where one sale's attempts end: by layer for the metrics, and by stage for the admin's report on the sale. */
final class AttemptCounts {

    enum Layer {
        NOTICE,
        RATE_LIMIT,
        BLOCK_LIST,
        SHEDDING,
        ADMISSION,
        GATE
    }

    private static final FaultLog faults = new FaultLog(AttemptCounts.class);
    private static final long REPORT_WITHIN_MS = 250;

    private final AttemptMeters meters;
    private final BiFunction<Stage, Long, Mono<?>> store;
    private final Runnable reportSoon;
    private final Map<Stage, LongAdder> unreported = new EnumMap<>(Stage.class);

    /** {@code store} adds a stage's count to the sale's counts in Redis. */
    AttemptCounts(AttemptMeters meters, DelayedTasks tasks, BiFunction<Stage, Long, Mono<?>> store) {
        this.meters = meters;
        this.store = store;
        this.reportSoon = tasks.trigger(REPORT_WITHIN_MS, this::report);
        for (Stage stage : Stage.values()) {
            unreported.put(stage, new LongAdder());
        }
    }

    Answer count(Layer layer, Answer answer) {
        Stage stage = Stage.of(answer);
        meters.count(layer, answer, stage);
        if (stage != null) {
            Objects.requireNonNull(unreported.get(stage)).increment();
            reportSoon.run();
        }
        return answer;
    }

    void waitedForGate(long millis) {
        meters.waited(millis);
    }

    /** While Redis is away, the counts wait here. */
    private void report() {
        unreported.forEach((stage, attempts) -> {
            long count = attempts.sum();
            if (count > 0) {
                attempts.add(-count);
                Mono.defer(() -> store.apply(stage, count)).subscribe(done -> {}, fault -> {
                    faults.warn("The funnels are behind", fault);
                    attempts.add(count);
                    reportSoon.run();
                });
            }
        });
    }
}
