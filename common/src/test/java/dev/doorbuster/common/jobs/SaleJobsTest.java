package dev.doorbuster.common.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

class SaleJobsTest {
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private final SaleJobs jobs = new SaleJobs("Failed for %s", tasks::add);
    private final List<String> ran = new ArrayList<>();

    @Test
    void aSaleHasOneJobWaitingAndTheLatestWins() {
        jobs.submit("a", job("first", 1));
        jobs.submit("a", job("second", 1));
        runAll();

        assertThat(ran).containsExactly("second");
    }

    @Test
    void aJobThatIsSubmittedWhileOneRunsWaitsForItAndOtherSalesDoNot() {
        jobs.submit("a", () -> {
            jobs.submit("a", job("a again", 1));
            jobs.submit("b", job("b", 1));
            runAll();
            return !ran.add("a");
        });
        runAll();

        assertThat(ran).containsExactly("b", "a", "a again");
    }

    @Test
    void salesWithABacklogTakeTurns() {
        jobs.submit("a", job("a", 3));
        jobs.submit("b", job("b", 2));
        runAll();

        assertThat(ran).containsExactly("a", "b", "a", "b", "a");
    }

    @Test
    void aFailureDoesNotStopLaterJobs() {
        jobs.submit("a", () -> {
            throw new IllegalStateException("planted");
        });
        runAll();
        jobs.submit("a", job("later", 1));
        runAll();

        assertThat(ran).containsExactly("later");
    }

    private BooleanSupplier job(String name, int rounds) {
        return () -> ran.add(name) && Collections.frequency(ran, name) < rounds;
    }

    private void runAll() {
        while (!tasks.isEmpty()) {
            tasks.remove().run();
        }
    }
}
