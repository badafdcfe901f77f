package dev.doorbuster.gateway.admission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.doorbuster.gateway.limits.Limits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShedderTest {
    private static final long NOW = 1_900_000_000_000L;
    private static final Limits.Shedding ADAPTIVE = new Limits.Shedding(0.0, 100, 50);
    private final Shedder shedder = new Shedder();

    @Test
    void theConfiguredShareOfBuyersIsShed() {
        assertThat(shedOfTenThousand(0, NOW)).isEmpty();
        assertThat(shedOfTenThousand(0.3, NOW)).hasSizeBetween(2850, 3150);
        assertThat(shedOfTenThousand(1, NOW)).hasSize(10_000);
    }

    @Test
    void hammeringWithinASecondChangesNothingButTheNextSecondIsANewDraw() {
        Set<Integer> shed = shedOfTenThousand(0.5, NOW);
        assertThat(shedOfTenThousand(0.5, NOW + 999)).isEqualTo(shed);
        shed.retainAll(shedOfTenThousand(0.5, NOW + 1000));
        assertThat(shed).hasSizeBetween(2350, 2650);
    }

    @Test
    void theShareRisesWithAttemptsInFlightButNeverToAll() {
        send(50);
        assertThat(shedder.share(false, ADAPTIVE, NOW)).isZero();
        send(25);
        assertThat(shedder.share(false, ADAPTIVE, NOW)).isEqualTo(0.5);
        assertThat(shedder.share(true, ADAPTIVE, NOW)).isZero();
        send(225);
        assertThat(shedder.share(true, ADAPTIVE, NOW)).isEqualTo(0.5);
        send(10_000);
        assertThat(shedder.share(false, ADAPTIVE, NOW)).isEqualTo(0.95);
    }

    @Test
    void aLongTurnOfTheEventLoopShedsEntriesOnlyAndUntilItEnds() {
        List<Runnable> endOfTurn = new ArrayList<>();
        IntStream.range(0, 1000).forEach(i -> shedder.arrived(endOfTurn::add));
        assertThat(shedder.share(false, ADAPTIVE, NOW)).isEqualTo(0.95);
        assertThat(shedder.share(true, ADAPTIVE, NOW)).isZero();
        assertThat(shedder.isBusy()).isFalse();
        endOfTurn.forEach(Runnable::run);
        assertThat(shedder.share(false, ADAPTIVE, NOW)).isZero();
    }

    @Test
    void theShareRisesWithLatencyAndFallsOnceThatIsOld() {
        for (int i = 0; i < 200; i++) {
            shedder.sent();
            shedder.answered(NOW - 175, NOW);
        }
        assertThat(shedder.share(false, ADAPTIVE, NOW)).isCloseTo(0.75, within(0.01));
        assertThat(shedder.share(false, ADAPTIVE, NOW + 1001)).isZero();
    }

    private void send(int attempts) {
        IntStream.range(0, attempts).forEach(i -> shedder.sent());
    }

    private Set<Integer> shedOfTenThousand(double share, long nowMs) {
        return IntStream.range(0, 10_000)
                .filter(buyer -> shedder.sheds("buyer-" + buyer, false, new Limits.Shedding(share, 100, 50), nowMs))
                .boxed()
                .collect(Collectors.toCollection(HashSet::new));
    }
}
