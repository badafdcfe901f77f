package dev.doorbuster.seckill.lost;

import dev.doorbuster.common.ledger.EventLog;
import dev.doorbuster.common.ledger.OrderIntake;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleItem;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.seckill.draw.Draw;
import dev.doorbuster.seckill.draw.DrawTable;
import dev.doorbuster.seckill.lost.LostTicketTable.Cursor;
import dev.doorbuster.seckill.rules.Rules;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Writes one batch of a sale's {@code ticket.lost} events. The events and the cursors commit together. */
@Component
record TellLosers(
        Transactions transactions,
        SaleTable sales,
        DrawTable draws,
        LostTicketTable table,
        OrderIntake intake,
        EventLog events,
        Clock clock) {
    private static final int BATCH = 500;

    /** Returns true if there may be more to tell, even if the sale does not change. */
    boolean tellSome(String saleId) {
        Sale sale = sales.get(saleId);
        Rules rules = Rules.of(sale);
        Draw.Step step = rules.drawAt() == null ? null : draws.get(saleId).step();
        boolean settled = sale.phase() == Sale.Phase.SETTLED;
        // A winner's order may still be on its way until the draw is over, and until a sale that has ended settles.
        boolean decided = step == null ? rules.waitingList() : step == Draw.Step.DRAWN;
        if (!settled && (!decided || sale.endedAt(clock.millis()))) {
            return false;
        }
        boolean lastCall = settled || !rules.hasOpenLine();
        List<Cursor> cursors = table.cursors(saleId);
        boolean unranked = step != null && step != Draw.Step.RANKED && step != Draw.Step.DRAWN;
        List<Line> due = dueLines(sale, cursors, unranked, lastCall);
        if (!due.isEmpty()) {
            boolean full = transactions.call(() -> tell(saleId, cursors, due));
            return full || lastCall;
        }
        if (lastCall) {
            transactions.run(() -> {
                table.setTold(saleId);
                table.deleteCursors(saleId);
            });
        }
        return false;
    }

    /** The lines whose cursor can move. Most changes of a sale leave none, and so cost no lock. */
    private List<Line> dueLines(Sale sale, List<Cursor> cursors, boolean unranked, boolean lastCall) {
        Map<String, Integer> toldTo = cursors.stream().collect(Collectors.toMap(Cursor::sku, Cursor::toldTo));
        // A ranking that was under way when an admin ended the sale may commit after we have begun without it.
        List<Line> lines = unranked || toldTo.containsKey(Line.NOT_DRAWN)
                ? List.of(new Line(sale, Line.NOT_DRAWN, toldTo.getOrDefault(Line.NOT_DRAWN, 0), true, 0))
                : sales.items(sale.id()).stream()
                        .map(item -> new Line(
                                sale,
                                item.sku(),
                                toldTo.getOrDefault(item.sku(), 0),
                                lastCall || isGone(sale, item),
                                item.remaining() + item.returned()))
                        .toList();
        return lines.stream().filter(line -> !line.next(table, 1).isEmpty()).toList();
    }

    /** Whether tickets wait for an item that has no unit left or unpaid. */
    private boolean isGone(Sale sale, SaleItem item) {
        return item.remaining() == 0
                && sale.lined().contains(item.sku())
                && !table.hasUnpaidUnits(sale.id(), item.sku())
                // An unpaid unit may have come back since the item was read.
                && sales.items(sale.id()).contains(item);
    }

    /**
     * Reads the batch under the sale's lock, so none of its tickets gets an order or is erased before its event is stored.
     * Returns false if it has come to the end of these lines.
     */
    private boolean tell(String saleId, List<Cursor> asRead, List<Line> due) {
        if (table.lockAndSeeIfTold(saleId) || !table.cursors(saleId).equals(asRead)) {
            // Another instance came first.
            return true;
        }
        int room = BATCH;
        for (Line line : due) {
            List<LineEntry> entries = room == 0 ? List.of() : line.next(table, room);
            if (!entries.isEmpty()) {
                events.add(line.events(table, withoutEarlyBuyers(line.sale(), entries)));
                table.moveCursor(
                        saleId, line.sku(), entries.get(entries.size() - 1).place());
                room -= entries.size();
            }
        }
        return room == 0;
    }

    /**
     * A member can take a ticket in a queue and then buy during the early access. If that has used up their limit, they
     * have all that the ticket could have given them, so they are not told that they have lost.
     */
    private List<LineEntry> withoutEarlyBuyers(Sale sale, List<LineEntry> entries) {
        Rules rules = Rules.of(sale);
        List<String> losers = entries.stream()
                .filter(LineEntry::isLoser)
                .map(entry -> Objects.requireNonNull(entry.buyerId()))
                .toList();
        if (!rules.hasQueue() || rules.earlyAccess() == null || losers.isEmpty()) {
            return entries;
        }
        Map<String, Integer> units = intake.unitsByBuyer(sale.id(), losers);
        return entries.stream()
                .filter(entry ->
                        entry.buyerId() == null || units.getOrDefault(entry.buyerId(), 0) < sale.perBuyerLimit())
                .toList();
    }
}
