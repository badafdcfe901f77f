package dev.doorbuster.seckill.lost;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.ledger.EventLog;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.outcome.BuyerOutcome.Outcome;
import dev.doorbuster.common.outcome.TicketOutcomes;
import dev.doorbuster.seckill.line.Place;
import dev.doorbuster.seckill.rules.Rules;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The part of one item's line that lies behind its cursor. The cursor passes each place once, so no ticket is told twice.
 *
 * @param hopeless whether the tickets that still wait are to be told. Until then, the cursor stops at the first of them.
 * @param unsold the item's units that are in no order
 */
record Line(Sale sale, String sku, int toldTo, boolean hopeless, long unsold) {
    /** In place of a SKU: all tickets of a sale that has ended before its draw. */
    static final String NOT_DRAWN = "";

    private record Lost(
            String saleId,
            @Nullable String buyerId,
            @Nullable String ticket,
            @Nullable String orderId,
            String sku,
            int quantity,
            Outcome outcome,
            @Nullable String reason,
            String currency,
            boolean rehearsal) {}

    /** The entries that the cursor can pass now. Those whose buyers have left are not among them. */
    List<LineEntry> next(LostTicketTable table, int limit) {
        if (sku.equals(NOT_DRAWN)) {
            return table.ticketsAfter(sale.id(), toldTo, limit);
        }
        Map<String, Integer> limits = Map.ofEntries(
                Map.entry(Place.WAITING, hopeless ? limit : 1),
                Map.entry(Place.SERVED, limit),
                Map.entry(Refusal.BLOCKED.name(), limit),
                Map.entry(Refusal.LIMIT_REACHED.name(), limit),
                Map.entry(Refusal.HOUSEHOLD_LIMIT_REACHED.name(), limit));
        return table.placesAfter(sale.id(), sku, toldTo, limits, limit).stream()
                .takeWhile(entry -> hopeless || !entry.waits())
                .toList();
    }

    /** The events of those entries that have lost, with the outcome and reason that their buyers are shown. */
    List<EventLog.Event> events(LostTicketTable table, List<LineEntry> entries) {
        int lastServed = table.lastServed(sale.id(), sku);
        long leftByQueue = sale.isOver() && Rules.of(sale).hasQueue() ? unsold : 0;
        return entries.stream()
                .filter(LineEntry::isLoser)
                .map(entry -> event(entry, reason(entry, lastServed, leftByQueue)))
                .toList();
    }

    private @Nullable String reason(LineEntry entry, int lastServed, long leftByQueue) {
        if (sku.equals(NOT_DRAWN)) {
            return "NOT_DRAWN";
        }
        if (entry.orderStatus() != null) {
            return entry.orderReason();
        }
        if (!entry.waits()) {
            return entry.state();
        }
        return TicketOutcomes.whyUnserved(entry.place(), entry.quantity(), lastServed, leftByQueue);
    }

    private EventLog.Event event(LineEntry entry, @Nullable String reason) {
        boolean staysInLine = entry.waits() && entry.orderStatus() == null && !sale.isOver();
        return new EventLog.Event(
                EventLog.TICKET_LOST,
                new Lost(
                        sale.id(),
                        entry.buyerId(),
                        entry.ticket(),
                        entry.orderId(),
                        entry.sku(),
                        entry.quantity(),
                        staysInLine ? Outcome.WAITING : Outcome.LOST,
                        reason,
                        sale.currency(),
                        sale.rehearsal()));
    }
}
