package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.host.Mutex;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

final class Median {
    private Median() {}

    static <T> T ofThree(Mutex.Work<T> run, ToDoubleFunction<T> by) throws IOException, InterruptedException {
        return of(List.of(run.run(), run.run(), run.run()), by);
    }

    /** The results of three runs. A run before them warms up the services, and its result is dropped. */
    static <T> List<T> threeWarmRuns(Mutex.Work<T> run) throws IOException, InterruptedException {
        run.run();
        return List.of(run.run(), run.run(), run.run());
    }

    static <T> T of(List<T> results, ToDoubleFunction<T> by) {
        return results.stream().sorted(Comparator.comparingDouble(by)).toList().get(results.size() / 2);
    }
}
