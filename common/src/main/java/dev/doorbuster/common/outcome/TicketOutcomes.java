package dev.doorbuster.common.outcome;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.outcome.BuyerOutcome.Outcome;
import java.util.Objects;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Says whether a ticket in a draw or a waiting list has won, still waits, or has lost and why. */
@Component
public class TicketOutcomes {
    private final Table table;
    private final OrderTable orders;

    TicketOutcomes(Table table, OrderTable orders) {
        this.table = table;
        this.orders = orders;
    }

    record Ticket(String ticket, String sku, int quantity, String orderId) {
        BuyerOutcome has(Outcome outcome, @Nullable Integer rank, @Nullable String reason) {
            return new BuyerOutcome(outcome, rank, null, null, reason, ticket, sku, quantity);
        }
    }

    /** {@code state} is WAITING, SERVED, or the reason that has ended the wait. */
    record Place(int place, String state) {}

    /** Returns null if the buyer has no ticket in this sale, or it has been pruned. */
    public @Nullable BuyerOutcome of(Sale sale, String buyerId) {
        Ticket ticket = table.ticket(sale.id(), buyerId);
        if (ticket == null) {
            return null;
        }
        boolean over = sale.isOver();
        String key = ticket.ticket();
        if (isDraw(sale)) {
            DrawRanking draw = table.draw(sale.id());
            if (!draw.isPublic(sale)) {
                return ticket.has(over ? Outcome.LOST : Outcome.ENTERED, null, over ? "NOT_DRAWN" : null);
            }
            key = draw.placeKey(ticket.ticket());
        }
        Place place = table.place(sale.id(), key);
        if (place == null && sale.phase() == Sale.Phase.SETTLED) {
            return null;
        }
        Objects.requireNonNull(place, "Every ticket has a place");
        Order order = orders.find(ticket.orderId());
        if (order != null) {
            return ticket.has(Outcome.WON, place.place(), null).with(order);
        }
        if (!place.state().equals("WAITING")) {
            return ticket.has(Outcome.LOST, place.place(), place.state());
        }
        boolean passedOver = ticket.quantity() > 1 && table.lastServed(sale.id(), ticket.sku()) > place.place();
        return ticket.has(
                over ? Outcome.LOST : Outcome.WAITING,
                place.place(),
                passedOver ? "PASSED_OVER" : Refusal.SOLD_OUT.name());
    }

    private static boolean isDraw(Sale sale) {
        return sale.rules() != null
                && JsonMapper.shared().readTree(sale.rules()).hasNonNull("drawAt");
    }

    @Mapper
    interface Table {
        @Select(
                "SELECT ticket, sku, quantity, order_id FROM tickets WHERE sale_id = #{saleId} AND buyer_id = #{buyerId}")
        @Nullable
        Ticket ticket(String saleId, String buyerId);

        @Select("SELECT seed, step, list_hash, beacon FROM draws WHERE sale_id = #{saleId}")
        DrawRanking draw(String saleId);

        @Select("SELECT place, state FROM places WHERE sale_id = #{saleId} AND place_key = UNHEX(#{key})")
        @Nullable
        Place place(String saleId, String key);

        @Select(
                "SELECT COALESCE(MAX(place), 0) FROM places WHERE sale_id = #{saleId} AND state = 'SERVED' AND sku = #{sku}")
        int lastServed(String saleId, String sku);
    }
}
