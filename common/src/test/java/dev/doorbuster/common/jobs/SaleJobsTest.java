package dev.doorbuster.common.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

class SaleJobsTest {
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private Instant now = Instant.EPOCH;
    private final Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);
    private final SaleJobs jobs = new SaleJobs(SaleJobsTest.class, 0, (delayMs, task) -> tasks.add(task), clock);
    private final List<String> ran = new ArrayList<>();

    @Test
    void aSaleHasOneJobWaitingAndTheLatestWins() {
        jobs.submitBatches("a", job("first", 1));
        jobs.submitBatches("a", job("second", 1));
        runAll();

        assertThat(ran).containsExactly("second");
    }

    @Test
    void aJobThatIsSubmittedWhileOneRunsWaitsForItAndOtherSalesDoNot() {
        jobs.submitBatches("a", () -> {
            jobs.submitBatches("a", job("a again", 1));
            jobs.submitBatches("b", job("b", 1));
            runAll();
            return !ran.add("a");
        });
        runAll();

        assertThat(ran).containsExactly("b", "a", "a again");
    }

    @Test
    void salesWithABacklogTakeTurns() {
        jobs.submitBatches("a", job("a", 3));
        jobs.submitBatches("b", job("b", 2));
        runAll();

        assertThat(ran).containsExactly("a", "b", "a", "b", "a");
    }

    @Test
    void aFailureDoesNotStopLaterJobs() {
        jobs.submitBatches("a", () -> {
            throw new IllegalStateException("planted");
        });
        runAll();
        jobs.submitBatches("a", job("later", 1));
        runAll();

        assertThat(ran).containsExactly("later");
    }

    @Test
    void aJobThatIsDoneRunsAgainOnlyForANewStateOrAfterSomeSeconds() {
        submitIfChanged("unfinished", 1, false);
        submitIfChanged("done", 1, true);
        submitIfChanged("skipped", 1, true);
        submitIfChanged("changed", 2, true);
        now = now.plusSeconds(5);
        submitIfChanged("checked again", 2, true);

        assertThat(ran).containsExactly("unfinished", "done", "changed", "checked again");
    }

    @Test
    void withAGapAJobWaitsForTheNextStartButItsBacklogDoesNot() {
        List<Long> delays = new ArrayList<>();
        JobThreads.Pool threads = (delayMs, task) -> {
            delays.add(delayMs);
            tasks.add(task);
        };
        new SaleJobs(SaleJobsTest.class, 100, threads, clock).submitBatches("a", job("a", 2));
        runAll();

        assertThat(delays)
                .satisfiesExactly(
                        first -> assertThat(first).isBetween(1L, 100L),
                        next -> assertThat(next).isZero());
    }

    private void submitIfChanged(String name, long version, boolean done) {
        jobs.submitIfChanged("a", version, () -> ran.add(name) && done);
        runAll();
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
