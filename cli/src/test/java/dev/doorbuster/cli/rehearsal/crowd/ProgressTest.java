package dev.doorbuster.cli.rehearsal.crowd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cli.rehearsal.crowd.Progress.Item;
import dev.doorbuster.cli.rehearsal.crowd.Progress.Place;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressTest {
    /** Rank 60 of 100. With 10 tickets of its size served, 19 are still ahead. */
    private static final Place PLACE = new Place("s", 60, 29, 29);

    @Test
    void aUnitIsCertainOnlyIfOneIsLeftAfterAllWhoAreAhead() {
        assertThat(progress(small(20, 0, 20)).isCertain(PLACE)).isTrue();
        assertThat(progress(small(19, 5, 20)).isCertain(PLACE)).isFalse();
    }

    @Test
    void thereIsAChanceWhileAUnitIsUnpaidOrTheTurnHasCome() {
        assertThat(progress(small(0, 1, 20)).hasNoChance(PLACE)).isFalse();
        assertThat(progress(small(0, 0, 60)).hasNoChance(PLACE)).isFalse();
        assertThat(progress(small(0, 0, 59)).hasNoChance(PLACE)).isTrue();
    }

    @Test
    void theWaitCountsAnotherItemsTicketsAsFarAsItHasUnits() {
        Item small = small(20, 0, 20);

        assertThat(progress(small, large(100)).secondsToWait(PLACE)).isEqualTo(4.0);
        assertThat(progress(small, large(5)).secondsToWait(PLACE)).isEqualTo(2.5);
    }

    private static Item small(int left, int unpaid, int reached) {
        return new Item("s", 10, 40, left, unpaid, 10, reached);
    }

    private static Item large(int left) {
        return new Item("l", 10, 40, left, 0, 10, 20);
    }

    private static Progress progress(Item... items) {
        return new Progress(10, 100, 100, "prefix", List.of(items));
    }
}
