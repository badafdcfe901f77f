package dev.doorbuster.seckill.line;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.ledger.Households;
import dev.doorbuster.common.ledger.OrderIntake;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.seckill.rules.Rules;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Adds tickets to a sale, and takes them out of its line. The caller holds the sale's lock. */
@Component
public class StoreTickets {

    private static final int MOST_TICKETS = 2_000_000;

    /** Otherwise one buyer could use up the sale's tickets, or hold a unit unpaid again and again. */
    private static final int MOST_TIMES_BACK = 10;

    private static final Problem FULL =
            Problem.conflict("LINE_FULL", "A sale gives out " + MOST_TICKETS + " tickets at most.");
    private static final Problem TOO_OFTEN = Problem.conflict(
            "REJOINED_TOO_OFTEN", "A buyer can go to the back of a line " + MOST_TIMES_BACK + " times at most.");
    private static final Problem HOUSEHOLD_HAS_ALL = Problem.conflict(
            Refusal.HOUSEHOLD_LIMIT_REACHED.name(), "This household has all the tickets that the sale allows it.");
    private static final Problem SHUFFLING = Problem.overloaded("The queue is being shuffled. Try again in a moment.");

    private final SaleTable sales;
    private final TicketTable tickets;
    private final QueueTable queues;
    private final Lines lines;
    private final HouseholdTickets.Table householdTable;
    private final OrderIntake intake;

    StoreTickets(
            SaleTable sales,
            TicketTable tickets,
            QueueTable queues,
            Lines lines,
            HouseholdTickets.Table householdTable,
            OrderIntake intake) {
        this.sales = sales;
        this.tickets = tickets;
        this.queues = queues;
        this.lines = lines;
        this.householdTable = householdTable;
        this.intake = intake;
    }

    /** The tickets that were stored, and why the other drafts were not. Both are by buyer. */
    public record Stored(Map<String, Ticket> tickets, Map<String, Problem> refusals) {}

    /**
     * Gives each draft its number, and its place unless it is still to be ranked.
     *
     * @param spent by buyer, the tickets that no longer wait, and that a draft replaces
     */
    public Stored add(Sale locked, Collection<Ticket> drafts, Map<String, Ticket> spent, long nowMs) {
        Rules rules = Rules.of(locked);
        int before = tickets.count(locked.id());
        QueueTable.Queue queue = queueAt(locked, rules, before, nowMs);
        boolean toBeRanked = queue == null ? !rules.waitingList() : queue.shuffled() == null;
        HouseholdTickets households =
                new HouseholdTickets(householdTable, rules, Stream.concat(drafts.stream(), spent.values().stream()));
        // An unpaid order may lapse before a ticket's turn. A draw has no orders while it takes entries.
        Households paid = intake.householdsAsPaid(
                locked, rules.hasOpenLine() ? drafts.stream().map(Ticket::orderId) : Stream.empty());
        Stored stored = new Stored(new HashMap<>(), new HashMap<>());
        List<Ticket> fresh = new ArrayList<>();
        int last = before;
        for (Ticket draft : drafts) {
            Ticket earlier = spent.get(draft.buyerId());
            Problem refusal = last >= MOST_TICKETS ? FULL : objection(earlier, queue);
            if (refusal == null && !paid.allow(draft.orderId(), draft.quantity())) {
                refusal = Refusal.HOUSEHOLD_LIMIT_REACHED.problem();
            }
            if (refusal == null && !exchange(households, earlier, draft)) {
                refusal = HOUSEHOLD_HAS_ALL;
            }
            if (refusal != null) {
                stored.refusals().put(draft.buyerId(), refusal);
            } else if (earlier != null && toBeRanked) {
                // Before the shuffle there is no back of the line to go to.
                fresh.add(draft.numbered(earlier.number(), 0));
            } else {
                fresh.add(draft.numbered(++last, earlier == null ? 0 : earlier.timesBack() + 1));
            }
        }
        if (fresh.isEmpty()) {
            return stored;
        }
        fresh.forEach(ticket -> stored.tickets().put(ticket.buyerId(), ticket));
        List<Integer> replaced = spent.values().stream()
                .filter(ticket -> stored.tickets().containsKey(ticket.buyerId()))
                .map(Ticket::number)
                .toList();
        if (!replaced.isEmpty()) {
            tickets.delete(locked.id(), replaced);
        }
        tickets.insert(locked.id(), fresh);
        households.save();
        if (!toBeRanked) {
            lines.append(locked.id(), before, fresh);
            // The new version wakes ServeLines. A new ticket may fit units that were too few for those ahead.
            sales.advance(sales.lock(locked.id()));
        } else if (queue != null) {
            lines.countUnranked(locked.id(), fresh, 1);
        }
        return stored;
    }

    /** Takes a ticket out of a queue or a waiting list. {@code place} is null while the ticket is not yet ranked. */
    public void remove(Sale locked, Ticket ticket, @Nullable Place place, long nowMs) {
        Rules rules = Rules.of(locked);
        if (isBeingRanked(ticket, queueAt(locked, rules, tickets.count(locked.id()), nowMs))) {
            throw SHUFFLING.raise();
        }
        if (place == null) {
            lines.countUnranked(locked.id(), List.of(ticket), -1);
        } else {
            lines.end(locked.id(), Map.of(Place.LEFT, List.of(place)));
        }
        tickets.markLeft(locked.id(), ticket.number());
        HouseholdTickets households = new HouseholdTickets(householdTable, rules, Stream.of(ticket));
        households.add(ticket, -1);
        households.save();
    }

    /** Whoever locks the sale first after its start closes the shuffle, so no later ticket can get into it. */
    private QueueTable.@Nullable Queue queueAt(Sale locked, Rules rules, int ticketsSoFar, long nowMs) {
        if (!rules.hasQueue()) {
            return null;
        }
        QueueTable.Queue queue = queues.get(locked.id());
        if (queue.shuffled() != null || Instant.ofEpochMilli(nowMs).isBefore(Objects.requireNonNull(rules.drawAt()))) {
            return queue;
        }
        queues.closeShuffleOnce(locked.id(), ticketsSoFar);
        return queues.get(locked.id());
    }

    private static @Nullable Problem objection(@Nullable Ticket earlier, QueueTable.@Nullable Queue queue) {
        if (earlier == null) {
            return null;
        }
        if (isBeingRanked(earlier, queue)) {
            return SHUFFLING;
        }
        return earlier.timesBack() >= MOST_TIMES_BACK ? TOO_OFTEN : null;
    }

    /** The ranking reads the tickets without the sale's lock, so they must not change meanwhile. */
    private static boolean isBeingRanked(Ticket ticket, QueueTable.@Nullable Queue queue) {
        Integer shuffled = queue == null || queue.nextTurnUs() != null ? null : queue.shuffled();
        return shuffled != null && ticket.number() <= shuffled;
    }

    /** A ticket that has had its turn still counts for its household, until its own buyer takes a new one. */
    private static boolean exchange(HouseholdTickets households, @Nullable Ticket earlier, Ticket draft) {
        if (earlier == null || earlier.hasLeft()) {
            return households.take(draft);
        }
        households.add(earlier, -1);
        if (households.take(draft)) {
            return true;
        }
        households.add(earlier, 1);
        return false;
    }
}
