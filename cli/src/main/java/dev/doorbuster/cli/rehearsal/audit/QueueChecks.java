package dev.doorbuster.cli.rehearsal.audit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.doorbuster.cli.draw.Published;
import dev.doorbuster.cli.draw.Verifier;
import dev.doorbuster.cli.rehearsal.audit.Finding.Kind;
import dev.doorbuster.cli.rehearsal.audit.ToldInQueue.Ticket;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** The promises that a queue adds to the auditor's. Every ticket is for one unit, and nobody leaves the queue. */
public final class QueueChecks {

    /** A ticket that was under way this close to the start may be early or late. */
    private static final Duration AROUND_START = Duration.ofMillis(250);
    /** Two turns may get their times from two machines. */
    private static final Duration BETWEEN_CLOCKS = Duration.ofMillis(50);

    private final ToldInQueue told;
    private final List<Turn> turns;
    private final Map<String, Instant> turnTimes;
    private final Findings findings = new Findings();

    private QueueChecks(ToldInQueue told, List<Turn> turns) {
        this.told = told;
        this.turns = turns;
        this.turnTimes = turns.stream().collect(toMap(Turn::orderId, Turn::at, (a, b) -> a));
    }

    /** The turns must be in the order of time. */
    public static List<Finding> audit(ToldInQueue told, List<Turn> turns, Published shuffle, String notedSeedHash) {
        var checks = new QueueChecks(told, turns);
        Verifier.check(shuffle, notedSeedHash, null, told.prefix())
                .faults()
                .forEach(fault -> checks.findings.add(Kind.QUEUE, 1, fault));
        checks.places(Objects.requireNonNullElse(shuffle.tickets(), List.of()));
        told.tickets().stream()
                .filter(ticket -> ticket.rank() != ToldInQueue.NO_PLACE)
                .sorted(Comparator.comparingInt(Ticket::rank).reversed())
                .collect(groupingBy(Ticket::sku))
                .values()
                .forEach(checks::rankOrder);
        checks.chances();
        checks.pace();
        return checks.findings.toList();
    }

    private void places(List<String> shuffled) {
        Map<String, Integer> listed = new HashMap<>();
        shuffled.forEach(ticket -> listed.put(ticket, listed.size() + 1));
        Predicate<Ticket> isListed = ticket -> listed.containsKey(ticket.ticket());
        Predicate<Ticket> isPlaced = ticket -> ticket.rank() != ToldInQueue.NO_PLACE;
        count(
                isListed.negate()
                        .and(ticket -> ticket.givenAt().plus(AROUND_START).isBefore(told.start())),
                "tickets from before the start are not in the shuffle");
        count(
                isListed.and(ticket -> ticket.askedAt().minus(AROUND_START).isAfter(told.start())),
                "tickets from after the start are in the shuffle");
        count(
                isPlaced.and(isListed.negate()).and(ticket -> ticket.rank() <= shuffled.size()),
                "late tickets were not behind all early ones");
        count(
                isPlaced.and(isListed).and(ticket -> !Objects.equals(listed.get(ticket.ticket()), ticket.rank())),
                "buyers were told another rank than the shuffle gives them");
        count(ticket -> ticket.ranks().contains(ToldInQueue.NO_PLACE), "buyers lost their place");
        count(
                isPlaced.and(ticket -> ticket.ranks().stream().anyMatch(rank -> rank > ticket.rank())),
                "buyers' places got worse");
        List<Integer> ranks =
                told.tickets().stream().filter(isPlaced).map(Ticket::rank).toList();
        findings.count(Kind.QUEUE, ranks.size() - Set.copyOf(ranks).size(), "tickets have another ticket's rank");
    }

    /** Walks one item's line from the back, remembering the earliest turn of anyone further behind. */
    private void rankOrder(List<Ticket> lastFirst) {
        Instant earliestBehind = null;
        long overtaken = 0;
        for (Ticket ticket : lastFirst) {
            Instant at = turnTimes.get(ticket.orderId());
            if (earliestBehind != null
                    && (at == null || at.minus(BETWEEN_CLOCKS).isAfter(earliestBehind))) {
                overtaken++;
            }
            if (at != null && (earliestBehind == null || at.isBefore(earliestBehind))) {
                earliestBehind = at;
            }
        }
        findings.count(Kind.QUEUE, overtaken, "tickets were overtaken by one that ranks behind them");
    }

    /** A buyer who sees "no chance" goes away, so an order of theirs is one that nobody was told of. */
    private void chances() {
        Set<String> toldOf = told.tickets().stream().map(Ticket::orderId).collect(toSet());
        Set<String> unaware = turns.stream()
                .filter(turn -> !toldOf.contains(turn.orderId()))
                .map(Turn::buyerId)
                .collect(toSet());
        Predicate<Ticket> gotUnit =
                ticket -> turnTimes.containsKey(ticket.orderId()) || unaware.contains(ticket.buyerId());
        count(
                gotUnit.negate().and(ticket -> ticket.certain() != null),
                "buyers who were told \"certain\" went without");
        count(gotUnit.and(Ticket::noChance), "buyers who were told \"no chance\" got a unit");
    }

    /**
     * A round that comes late catches up. So any stretch of time may hold one second's turns, and one turn, beyond its
     * share: at 10 a second, up to 41 turns may follow a turn within 3 s.
     */
    private void pace() {
        int pace = told.ordersPerSecond();
        double leastLead = Double.POSITIVE_INFINITY;
        double mostBeyond = 0;
        for (int i = 0; i < turns.size(); i++) {
            double lead = i - pace * Turn.seconds(told.start(), turns.get(i).at());
            leastLead = Math.min(leastLead, lead);
            mostBeyond = Math.max(mostBeyond, lead - leastLead);
        }
        findings.count(Kind.QUEUE, (long) mostBeyond - pace - 1, "turns came faster than " + pace + " a second");
        findings.count(
                Kind.QUEUE,
                turns.stream().filter(turn -> turn.at().isBefore(told.start())).count(),
                "turns came before the start");
    }

    private void count(Predicate<Ticket> wronged, String what) {
        findings.count(Kind.QUEUE, told.tickets().stream().filter(wronged).count(), what);
    }
}
