package dev.doorbuster.common.outcome;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleMode;
import dev.doorbuster.common.outcome.BuyerOutcome.Outcome;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Says whether a ticket in a draw, a queue or a waiting list has won, still waits, or has lost and why. */
@Component
public class TicketOutcomes {
    /** The table {@code line_counts} has a row for each item and each stretch of this many places. */
    public static final int STRETCH = 1024;

    private static final String PASSED_OVER = "PASSED_OVER";

    private final Table table;
    private final OrderTable orders;

    TicketOutcomes(Table table, OrderTable orders) {
        this.table = table;
        this.orders = orders;
    }

    /** A ticket that is {@code late} has joined a queue after its start. */
    record Ticket(String ticket, String sku, int quantity, String orderId, boolean late) {
        BuyerOutcome has(Outcome outcome, @Nullable Integer rank, @Nullable String reason) {
            return new BuyerOutcome(outcome, rank, null, null, reason, ticket, sku, quantity);
        }
    }

    /** {@code state} is WAITING, SERVED, or the reason that has ended the wait. */
    record Place(int place, String state) {}

    /** One item's line, as seen from one place in it. */
    record Line(int ahead, long unitsAhead, int served, long servedUnits) {}

    /** Returns null if the buyer has no ticket in this sale, has given it up, or it has been pruned. */
    public @Nullable BuyerOutcome of(Sale sale, String buyerId) {
        Ticket ticket = sale.rules() == null ? null : table.ticket(sale.id(), buyerId);
        if (ticket == null) {
            return null;
        }
        SaleMode mode = SaleMode.of(sale);
        boolean over = sale.isOver();
        String key = ticket.ticket();
        if (mode != SaleMode.FIRST_COME && !ticket.late()) {
            DrawRanking draw = table.draw(sale.id());
            if (!draw.isPublic(sale)) {
                return ticket.has(over ? Outcome.LOST : Outcome.ENTERED, null, over ? "NOT_DRAWN" : null);
            }
            key = draw.placeKey(ticket.ticket());
        }
        // We read the place before the order, since a ticket is served in the transaction that stores its order.
        Place place = table.place(sale.id(), key);
        if (place == null || place.state().equals("LEFT")) {
            return null;
        }
        Order order = orders.find(ticket.orderId());
        if (order != null) {
            return ticket.has(Outcome.WON, place.place(), null).with(order);
        }
        return place.state().equals("WAITING")
                ? waiting(sale, mode == SaleMode.QUEUE, ticket, place.place())
                : ticket.has(Outcome.LOST, place.place(), place.state());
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

    private BuyerOutcome waiting(Sale sale, boolean inQueue, Ticket ticket, int place) {
        // A ticket for one unit is never passed over, so it needs no query for that.
        int lastServed = ticket.quantity() > 1 ? table.lastServed(sale.id(), ticket.sku()) : 0;
        long leftByQueue = inQueue && sale.isOver() ? table.unsold(sale.id(), ticket.sku()) : 0;
        String reason = whyUnserved(place, ticket.quantity(), lastServed, leftByQueue);
        if (sale.isOver()) {
            return ticket.has(Outcome.LOST, place, reason);
        }
        Line line = table.line(sale.id(), ticket.sku(), place, place / STRETCH, place / STRETCH * STRETCH);
        BuyerOutcome.TurnAfter turn =
                new BuyerOutcome.TurnAfter(line.served() + line.ahead(), line.servedUnits() + line.unitsAhead());
        // A ticket in a queue may wait just for its turn, while there are units for it.
        return ticket.has(Outcome.WAITING, place, inQueue && !reason.equals(PASSED_OVER) ? null : reason)
                .behind(line.ahead(), inQueue ? turn : null);
    }

    @Mapper
    interface Table extends ServedPlaces {
        @Select("""
                SELECT ticket, sku, quantity, order_id, COALESCE(number > shuffled, FALSE) AS late
                FROM tickets t LEFT JOIN queues q ON q.sale_id = t.sale_id
                WHERE t.sale_id = #{saleId} AND buyer_id = #{buyerId} AND NOT has_left""")
        @Nullable
        Ticket ticket(String saleId, String buyerId);

        @Select("SELECT seed, step, list_hash, beacon FROM draws WHERE sale_id = #{saleId}")
        DrawRanking draw(String saleId);

        @Select("SELECT place, state FROM places WHERE sale_id = #{saleId} AND place_key = UNHEX(#{key})")
        @Nullable
        Place place(String saleId, String key);

        @Select("SELECT remaining + returned FROM sale_items WHERE sale_id = #{saleId} AND sku = #{sku}")
        long unsold(String saleId, String sku);

        /** Adds up the earlier stretches, and counts the places of the ticket's own. One statement sees one moment. */
        @Select("""
                SELECT COALESCE(SUM(ahead), 0) AS ahead, COALESCE(SUM(units), 0) AS units_ahead,
                       COALESCE(SUM(served), 0) AS served, COALESCE(SUM(served_units), 0) AS served_units
                FROM (SELECT SUM(IF(stretch < #{stretch}, waiting, 0)) AS ahead, SUM(IF(stretch < #{stretch}, waiting_units, 0)) AS units,
                             SUM(served) AS served, SUM(served_units) AS served_units
                      FROM line_counts WHERE sale_id = #{saleId} AND sku = #{sku}
                      UNION ALL
                      SELECT COUNT(*), SUM(quantity), 0, 0 FROM places FORCE INDEX (by_turn)
                      WHERE sale_id = #{saleId} AND state = 'WAITING' AND sku = #{sku} AND place >= #{stretchStart} AND place < #{place}
                     ) parts""")
        Line line(String saleId, String sku, int place, int stretch, int stretchStart);
    }
}
