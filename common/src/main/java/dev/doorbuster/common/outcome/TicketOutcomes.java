package dev.doorbuster.common.outcome;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleMode;
import dev.doorbuster.common.outcome.BuyerOutcome.Outcome;
import dev.doorbuster.common.outcome.StandingTable.Line;
import dev.doorbuster.common.outcome.StandingTable.Place;
import dev.doorbuster.common.outcome.StandingTable.Ticket;
import dev.doorbuster.common.outcome.StandingTable.Waiting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Says whether a ticket in a draw, a queue or a waiting list has won, still waits, or has lost and why. */
@Component
public class TicketOutcomes {
    /** The table {@code line_counts} has a row for each item and each stretch of this many places. */
    public static final int STRETCH = 1024;

    private static final String PASSED_OVER = "PASSED_OVER";

    private final StandingTable table;
    private final OrderTable orders;

    TicketOutcomes(StandingTable table, OrderTable orders) {
        this.table = table;
        this.orders = orders;
    }

    /** Returns null if the buyer has no ticket in this sale, has given it up, or it has been pruned. */
    public @Nullable BuyerOutcome of(Sale sale, String buyerId) {
        return of(sale, List.of(buyerId)).get(buyerId);
    }

    /** As above for each of the buyers, by their ids. The number of queries does not grow with theirs. */
    public Map<String, BuyerOutcome> of(Sale sale, List<String> buyerIds) {
        Map<String, BuyerOutcome> outcomes = new HashMap<>();
        List<Ticket> tickets = sale.rules() == null ? List.of() : table.tickets(sale.id(), buyerIds);
        if (tickets.isEmpty()) {
            return outcomes;
        }
        SaleMode mode = SaleMode.of(sale);
        DrawRanking draw = mode == SaleMode.FIRST_COME ? null : table.draw(sale.id());
        Map<String, Ticket> byPlaceKey = new HashMap<>();
        for (Ticket ticket : tickets) {
            if (draw == null || ticket.late()) {
                byPlaceKey.put(ticket.ticket(), ticket);
            } else if (draw.isPublic(sale)) {
                byPlaceKey.put(draw.placeKey(ticket.ticket()), ticket);
            } else {
                outcomes.put(
                        ticket.buyerId(),
                        sale.isOver()
                                ? ticket.has(Outcome.LOST, null, "NOT_DRAWN")
                                : ticket.has(Outcome.ENTERED, null, null));
            }
        }
        if (!byPlaceKey.isEmpty()) {
            outcomes.putAll(placed(sale, mode == SaleMode.QUEUE, byPlaceKey));
        }
        return outcomes;
    }

    private Map<String, BuyerOutcome> placed(Sale sale, boolean inQueue, Map<String, Ticket> byPlaceKey) {
        // We read the places before the orders, since a ticket is served in the transaction that stores its order.
        List<Place> places = table.places(sale.id(), byPlaceKey.keySet());
        Map<String, Order> stored =
                orders.findAll(byPlaceKey.values().stream().map(Ticket::orderId).toList());
        Map<String, BuyerOutcome> outcomes = new HashMap<>();
        List<Waiting> waiting = new ArrayList<>();
        for (Place place : places) {
            Ticket ticket = Objects.requireNonNull(byPlaceKey.get(place.placeKey()));
            Order order = stored.get(ticket.orderId());
            if (order != null) {
                outcomes.put(
                        ticket.buyerId(),
                        ticket.has(Outcome.WON, place.place(), null).with(order));
            } else if (place.state().equals("WAITING")) {
                waiting.add(new Waiting(ticket, place.place()));
            } else {
                outcomes.put(ticket.buyerId(), ticket.has(Outcome.LOST, place.place(), place.state()));
            }
        }
        outcomes.putAll(waiting(sale, inQueue, waiting));
        return outcomes;
    }

    /**
     * Why a ticket that is still in line has no order.
     *
     * @param lastServed the furthest place of the ticket's item that has been served
     * @param leftByQueue the units of that item which a queue has left at its end, and otherwise 0
     */
    public static String whyUnserved(int place, int quantity, int lastServed, long leftByQueue) {
        if (quantity > 1 && lastServed > place) {
            return PASSED_OVER;
        }
        return (leftByQueue >= quantity ? Refusal.ENDED : Refusal.SOLD_OUT).name();
    }

    private Map<String, BuyerOutcome> waiting(Sale sale, boolean inQueue, List<Waiting> all) {
        List<Line> lines = all.isEmpty() || sale.isOver() ? List.of() : table.lines(sale.id(), all);
        Map<String, Integer> lastServed = new HashMap<>();
        Map<String, Long> unsold = new HashMap<>();
        Map<String, BuyerOutcome> outcomes = new HashMap<>();
        for (int i = 0; i < all.size(); i++) {
            Ticket ticket = all.get(i).ticket();
            int place = all.get(i).place();
            // A ticket for one unit is never passed over, so it needs no query for that.
            int served = ticket.quantity() > 1
                    ? lastServed.computeIfAbsent(ticket.sku(), sku -> table.lastServed(sale.id(), sku))
                    : 0;
            long leftByQueue = inQueue && sale.isOver()
                    ? unsold.computeIfAbsent(ticket.sku(), sku -> table.unsold(sale.id(), sku))
                    : 0;
            String reason = whyUnserved(place, ticket.quantity(), served, leftByQueue);
            outcomes.put(
                    ticket.buyerId(),
                    sale.isOver()
                            ? ticket.has(Outcome.LOST, place, reason)
                            : inLine(all.get(i), lines.get(i), inQueue, reason));
        }
        return outcomes;
    }

    private static BuyerOutcome inLine(Waiting waiting, Line line, boolean inQueue, String reason) {
        BuyerOutcome.TurnAfter turn =
                new BuyerOutcome.TurnAfter(line.served() + line.ahead(), line.servedUnits() + line.unitsAhead());
        // A ticket in a queue may wait just for its turn, while there are units for it.
        return waiting.ticket()
                .has(Outcome.WAITING, waiting.place(), inQueue && !reason.equals(PASSED_OVER) ? null : reason)
                .behind(line.ahead(), inQueue ? turn : null);
    }
}
