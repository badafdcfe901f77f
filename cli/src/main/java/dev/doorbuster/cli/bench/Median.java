package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.host.Mutex;
import java.io.IOException;
import java.util.Comparator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

final class Median {
    private Median() {}

    static <T> T ofThree(Mutex.Work<T> run, ToDoubleFunction<T> by) throws IOException, InterruptedException {
        return Stream.of(run.run(), run.run(), run.run())
                .sorted(Comparator.comparingDouble(by))
                .toList()
                .get(1);
    }
}
