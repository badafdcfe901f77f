package dev.doorbuster.seckill.entry;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.seckill.line.StoreTickets;
import dev.doorbuster.seckill.line.Ticket;
import dev.doorbuster.seckill.rules.Rules;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Lets a buyer leave a queue or a waiting list, or go to its back with another choice. {@code shown} is the ticket that the
 * buyer's screen showed, if it says so. A second tab then cannot give up a ticket that it has never seen.
 */
@Component
record ChangeTicket(
        Transactions transactions,
        SaleTable sales,
        FindTickets held,
        TicketTerms terms,
        StoreTickets store,
        GateSync gateSync,
        Clock clock) {

    private static final Problem NO_LINE = Problem.conflict(
            "NO_WAITING_LIST", "Only a ticket in a queue or a waiting list can be changed or given up.");
    private static final Problem NOT_WAITING =
            Problem.conflict("NOT_WAITING", "This buyer has no ticket that waits in this sale.");
    private static final Problem SERVED =
            Problem.conflict("ALREADY_SERVED", "The ticket's turn has come. Cancel its order to give it up.");
    private static final Problem REPLACED =
            new Problem(412, "PRECONDITION_FAILED", "The buyer has taken another ticket since.", 0);

    /** Does nothing if the buyer does not wait. */
    void leave(String saleId, String buyerId, @Nullable String shown) {
        // A buyer who has no ticket costs no lock.
        if (find(sales.get(saleId), buyerId) == null) {
            return;
        }
        transactions.run(() -> {
            Sale locked = sales.lock(saleId);
            FindTickets.Held has = find(locked, buyerId);
            if (has != null && !locked.isOver()) {
                remove(locked, has, shown);
            }
        });
        gateSync.syncIfPossible(saleId);
    }

    /** The old ticket stays if the new one is refused. Asking for what the ticket already has changes nothing. */
    IssuedTicket change(String saleId, String buyerId, String sku, int quantity, @Nullable String shown) {
        Sale sale = sales.get(saleId);
        if (find(sale, buyerId) == null) {
            throw NOT_WAITING.raise();
        }
        TicketTerms.Offer offer = terms.offer(sale, Rules.of(sale), List.of(buyerId));
        Ticket ticket = transactions.call(() -> {
            Sale locked = sales.lock(saleId);
            FindTickets.Held has = find(locked, buyerId);
            if (has == null) {
                throw NOT_WAITING.raise();
            }
            if (has.ticket().sku().equals(sku) && has.ticket().quantity() == quantity) {
                return has.ticket();
            }
            Refusal closed = locked.refusalAt(clock.millis());
            if (closed != null) {
                throw closed.problem().raise();
            }
            remove(locked, has, shown);
            return replace(has.ticket(), offer.draft(buyerId, sku, quantity), saleId);
        });
        gateSync.syncIfPossible(saleId);
        return IssuedTicket.of(ticket, Rules.of(sale), clock.millis());
    }

    private Ticket replace(Ticket old, Ticket draft, String saleId) {
        StoreTickets.Stored stored = store.add(
                sales.lock(saleId),
                List.of(draft.inHousehold(Ids.householdTag(old.orderId()))),
                Map.of(old.buyerId(), old.left()),
                clock.millis());
        Problem refusal = stored.refusals().get(old.buyerId());
        if (refusal != null) {
            throw refusal.raise();
        }
        return Objects.requireNonNull(stored.tickets().get(old.buyerId()));
    }

    private void remove(Sale locked, FindTickets.Held has, @Nullable String shown) {
        if (shown != null && !shown.equals(has.ticket().ticket())) {
            throw REPLACED.raise();
        }
        if (has.hasLiveOrder()) {
            throw SERVED.raise();
        }
        store.remove(locked, has.ticket(), has.place(), clock.millis());
    }

    /** Returns null if the buyer has no ticket, or one that is spent. */
    private FindTickets.@Nullable Held find(Sale sale, String buyerId) {
        Rules rules = Rules.of(sale);
        if (!rules.hasOpenLine()) {
            throw NO_LINE.raise();
        }
        FindTickets.Held has = held.of(sale.id(), rules, List.of(buyerId)).get(buyerId);
        return has == null || has.isSpent() ? null : has;
    }
}
