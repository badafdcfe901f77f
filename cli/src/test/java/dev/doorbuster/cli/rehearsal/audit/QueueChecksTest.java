package dev.doorbuster.cli.rehearsal.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cli.draw.Hashes;
import dev.doorbuster.cli.draw.Published;
import dev.doorbuster.cli.rehearsal.audit.ToldInQueue.Forecast;
import dev.doorbuster.cli.rehearsal.audit.ToldInQueue.Ticket;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Three early tickets and a late one wait for two units, at a pace of one turn a second. */
class QueueChecksTest {
    private static final Hashes HASHES = new Hashes();
    private static final String SEED_HASH = HASHES.of("seed");
    private static final String PREFIX = "seed:" + HASHES.of("a\nb\nc") + "::";
    private static final List<String> SHUFFLED = Stream.of("a", "b", "c")
            .sorted(Comparator.comparing(ticket -> HASHES.of(PREFIX + ticket)))
            .toList();
    private static final Forecast IN_NINE_SECONDS = new Forecast(at(1), at(10));

    private final List<Ticket> tickets = new ArrayList<>(List.of(
            ticket(0, -5, List.of(1), null, false, "o0"),
            ticket(1, -5, List.of(2, 2), IN_NINE_SECONDS, false, "o1"),
            ticket(2, -5, List.of(3), null, true, ""),
            ticket(3, 5, List.of(4, 4), null, true, "")));
    private final List<Turn> turns = new ArrayList<>(List.of(turn(0, 1), turn(1, 11)));
    private List<String> listed = SHUFFLED;
    private String prefix = PREFIX;

    @Test
    void anHonestQueueHasNoFindingsAndItsFigures() {
        assertThat(findings()).isEmpty();
        assertThat(QueueFigures.of(told(), turns, 3, 2))
                .isEqualTo(new QueueFigures(1, 4, 3, 1.0, 0.1, 1, 0.1, 0.1, 2.0));
    }

    @Test
    void aTurnOutOfRankOrderIsFound() {
        turns.clear();
        turns.addAll(List.of(turn(1, 1), turn(0, 11)));

        assertThat(findings()).containsExactly("1 tickets were overtaken by one that ranks behind them");
    }

    @Test
    void aTicketThatWasSkippedIsFound() {
        tickets.set(3, ticket(3, 5, List.of(4), null, false, "o3"));
        turns.add(turn(3, 21));

        assertThat(findings()).containsExactly("1 tickets were overtaken by one that ranks behind them");
    }

    @Test
    void aShuffleThatDoesNotVerifyIsFound() {
        prefix = "another:";
        assertThat(findings()).singleElement().asString().contains("another shuffle");

        listed = List.of(SHUFFLED.get(1), SHUFFLED.get(0), SHUFFLED.get(2));
        assertThat(findings())
                .anyMatch(finding -> finding.contains("The order is wrong"))
                .contains("2 buyers were told another rank than the shuffle gives them");
    }

    @Test
    void aTicketOnTheWrongSideOfTheStartIsFound() {
        tickets.set(2, ticket(2, 5, List.of(3), null, true, ""));
        tickets.set(3, ticket(3, -5, List.of(4), null, true, ""));

        assertThat(findings())
                .containsExactly(
                        "1 tickets from before the start are not in the shuffle",
                        "1 tickets from after the start are in the shuffle");
    }

    @Test
    void aLateTicketAmongTheEarlyOnesIsFound() {
        tickets.set(3, ticket(3, 5, List.of(3), null, true, ""));

        assertThat(findings())
                .containsExactly(
                        "1 late tickets were not behind all early ones", "1 tickets have another ticket's rank");
    }

    @Test
    void aPlaceThatWasLostOrGotWorseIsFound() {
        tickets.set(2, ticket(2, -5, List.of(3, ToldInQueue.NO_PLACE), null, true, ""));
        tickets.set(3, ticket(3, 5, List.of(4, 5), null, true, ""));

        assertThat(findings()).containsExactly("1 buyers lost their place", "1 buyers' places got worse");
    }

    @Test
    void aChanceThatWasNotTrueIsFound() {
        turns.add(turn(2, 21));
        tickets.set(3, ticket(3, 5, List.of(4), IN_NINE_SECONDS, false, ""));

        assertThat(findings())
                .containsExactly(
                        "1 buyers who were told \"certain\" went without",
                        "1 buyers who were told \"no chance\" got a unit");
    }

    @Test
    void aQuietSpellExcusesNoBurstBeyondThePace() {
        turns.addAll(List.of(turn(10, 60), turn(11, 60), turn(12, 60)));
        assertThat(findings()).isEmpty();

        turns.add(turn(13, 60));
        assertThat(findings()).containsExactly("1 turns came faster than 1 a second");
    }

    @Test
    void aTurnBeforeTheStartIsFound() {
        turns.set(0, turn(0, -1));

        assertThat(findings()).containsExactly("1 turns came before the start");
    }

    private List<String> findings() {
        var shuffle = new Published(Map.of("mode", "QUEUE", "seed", "seed", "seedHash", SEED_HASH), listed, null);
        return QueueChecks.audit(told(), turns, shuffle, SEED_HASH).stream()
                .map(Finding::detail)
                .toList();
    }

    private ToldInQueue told() {
        return new ToldInQueue(at(0), 1, prefix, at(14), tickets);
    }

    private static Ticket ticket(
            int buyer, int joined, List<Integer> ranks, @Nullable Forecast certain, boolean noChance, String orderId) {
        String id = buyer < SHUFFLED.size() ? SHUFFLED.get(buyer) : "late";
        return new Ticket("b" + buyer, id, "sku", at(joined), at(joined), ranks, certain, noChance, orderId);
    }

    /** It is paid a second later. */
    private static Turn turn(int buyer, int second) {
        return new Turn("o" + buyer, "b" + buyer, at(second), at(second + 1));
    }

    private static Instant at(int second) {
        return Instant.EPOCH.plusSeconds(second);
    }
}
