package dev.doorbuster.order.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class UnreadOrdersTest {
    private static final long NOW_MS = 1_900_000_000_000L;
    private static final long MUCH_LATER_MS = NOW_MS + 3_600_000;

    private final UnreadOrders all = UnreadOrders.parse(null);

    @Test
    void aGapStaysUnreadUntilItsOrderCommits() {
        UnreadOrders left =
                UnreadOrders.parse(all.without(read(5, 2, 1), false, NOW_MS).toJson());

        assertThat(lowSeqs(left)).containsExactly(3L, 4L, 6L, 7L);
        assertThat(lowSeqs(left.without(read(6, 3), false, NOW_MS))).containsExactly(4L, 7L);
    }

    @Test
    void anOldGapIsGivenUp() {
        UnreadOrders left = all.without(read(5, 2), false, NOW_MS);

        assertThat(lowSeqs(left.without(read(), false, MUCH_LATER_MS))).containsExactly(6L, 7L);
    }

    @Test
    void whatLiesBelowAFullPageStaysUnreadHoweverOldItIs() {
        UnreadOrders left = all.without(read(6, 4), true, MUCH_LATER_MS);

        assertThat(lowSeqs(left)).containsExactly(1L, 2L, 3L, 7L);
        assertThat(lowSeqs(left.without(read(7), true, MUCH_LATER_MS))).containsExactly(1L, 2L, 3L);
    }

    private static List<UnreadOrders.Read> read(long... seqs) {
        return LongStream.of(seqs)
                .mapToObj(seq -> new UnreadOrders.Read(seq, NOW_MS))
                .toList();
    }

    private static List<Long> lowSeqs(UnreadOrders unread) {
        return LongStream.rangeClosed(1, 7)
                .filter(seq -> unread.ranges().stream().anyMatch(range -> range.first() <= seq && seq <= range.last()))
                .boxed()
                .toList();
    }
}
