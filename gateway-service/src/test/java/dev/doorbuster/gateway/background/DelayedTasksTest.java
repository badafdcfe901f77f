package dev.doorbuster.gateway.background;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DelayedTasksTest {
    @Test
    void manyPullsCauseOneRunAndATaskThatFailedRunsAgain() {
        try (DelayedTasks tasks = new DelayedTasks()) {
            AtomicInteger runs = new AtomicInteger();
            Runnable trigger = tasks.trigger(0, () -> {
                runs.incrementAndGet();
                throw new IllegalStateException("as the test wants");
            });
            for (int round = 1; round <= 2; round++) {
                // From the tasks' own thread, so that the task cannot start between two pulls.
                onThread(tasks, () -> IntStream.range(0, 100).forEach(i -> trigger.run()));
                onThread(tasks, () -> {});

                assertThat(runs).hasValue(round);
            }
        }
    }

    private static void onThread(DelayedTasks tasks, Runnable work) {
        CompletableFuture.runAsync(work, task -> tasks.trigger(0, task).run()).join();
    }
}
