package dev.doorbuster.gateway.admission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.gateway.limits.Limits;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BudgetTest {
    private static final Limits.Admission SETTINGS = new Limits.Admission(3, 5);
    private final Budget budget = new Budget();

    @Test
    void eachSecondLetsInBuyersInProportionToTheUnitsLeftAndNeverNone() {
        assertThat(admitted(100, 1000)).isEqualTo(300);
        assertThat(admitted(100, 1999)).isZero();
        assertThat(admitted(10, 2000)).isEqualTo(30);
        assertThat(admitted(0, 3000)).isEqualTo(5);
    }

    @Test
    void aRefusedAttemptGivesItsPlaceBackWithinItsSecondOnly() {
        admitted(10, 1000);
        budget.giveBack(1000);
        assertThat(admitted(10, 1500)).isEqualTo(1);
        admitted(10, 2000);
        budget.giveBack(1500);
        assertThat(admitted(10, 2500)).isZero();
    }

    private long admitted(long unitsLeft, long nowMs) {
        return IntStream.range(0, 1000)
                .filter(i -> budget.admits(unitsLeft, SETTINGS, nowMs))
                .count();
    }
}
