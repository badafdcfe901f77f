package dev.doorbuster.cli.rehearsal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class PlanTest {

    private final ByteArrayOutputStream said = new ByteArrayOutputStream();

    @ParameterizedTest
    @CsvSource({
        "--buyers 50, 50, 10",
        "--buyers 50 --watchers 60, 50, 10",
        "--watchers 0, 0, 10",
        "--fault all, 0, 10",
        "--fault all --watchers 7 --payment-window 3, 7, 3",
        "--bots 10%, 0, 10"
    })
    void theFlagsDecideWhoWatches(String arguments, int watchers, int windowSeconds) {
        Plan plan = CommandLine.populateCommand(new RehearseCommand(), arguments.split(" "))
                .plan();

        assertThat(plan.watchers()).isEqualTo(watchers);
        assertThat(plan.paymentWindow()).hasSeconds(windowSeconds);
    }

    @ParameterizedTest
    @CsvSource({"0, 2, 10", "600, 2, 10", "10000, 10, 30"})
    void onlyALargeCrowdGetsMoreTime(int watchers, int countdownSeconds, int windowSeconds) {
        assertThat(new Plan(20_000, watchers, 1, Duration.ZERO, 1).countdown()).hasSeconds(countdownSeconds);
        assertThat(Plan.defaultWindowSeconds(watchers)).isEqualTo(windowSeconds);
    }

    @Test
    void aLowLimitOnOpenFilesMeansFewerWatchersAndAMessage() {
        assertThat(fit(16_384)).isEqualTo(10_000);
        assertThat(said.size()).isZero();

        assertThat(fit(4096)).isEqualTo(2650);
        assertThat(said.toString(UTF_8)).contains("4,096 open files leaves room for 2,650 watchers, not 10,000");
        assertThat(fit(256)).isZero();
    }

    private int fit(long limit) {
        return new OpenFiles(limit).fitWatchers(10_000, new PrintStream(said, true, UTF_8));
    }
}
