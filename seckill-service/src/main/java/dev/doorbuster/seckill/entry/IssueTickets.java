package dev.doorbuster.seckill.entry;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleItem;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.seckill.draw.Draw;
import dev.doorbuster.seckill.draw.DrawTable;
import dev.doorbuster.seckill.line.Lines;
import dev.doorbuster.seckill.line.PlaceTable;
import dev.doorbuster.seckill.line.Ticket;
import dev.doorbuster.seckill.line.TicketTable;
import dev.doorbuster.seckill.line.UnitsLeft;
import dev.doorbuster.seckill.rules.Rules;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Answers entries in a draw or a waiting list. A batch of tickets is committed before any buyer is answered. */
@Component
record IssueTickets(
        Transactions transactions,
        SaleTable sales,
        TicketTable tickets,
        PlaceTable places,
        DrawTable draws,
        Lines lines,
        UnitsLeft unitsLeft,
        GateSync gateSync,
        EntryChecks checks) {
    private static final int MOST_TICKETS = 2_000_000;
    private static final int POLL_SECONDS = 2;
    /** A large draw's entrants are told to come back over a minute, not all in one second. */
    private static final int POLLS_A_SECOND = 1000;

    private static final Answer CLOSED = Answer.of(Problem.conflict("ENDED", "The draw takes no more entries."));
    private static final Answer FULL =
            Answer.of(Problem.conflict("LINE_FULL", "A sale gives out " + MOST_TICKETS + " tickets at most."));

    /** The answer names the item and quantity, because a repeated entry does not change the buyer's first choice. */
    private record Issued(
            String ticket,
            long retryAfter,
            String sku,
            int quantity,
            @Nullable Integer rank) {}

    void answer(String saleId, Rules rules, List<PendingAttempt> attempts, long nowMs) {
        if (attempts.isEmpty()) {
            return;
        }
        Sale sale = sales.get(saleId);
        Map<String, Ticket> held =
                heldBy(saleId, attempts.stream().map(PendingAttempt::buyerId).toList());
        Answer closed = closed(sale, rules, nowMs);
        Map<String, Long> onOpenSale = closed == null ? onOpenSale(sale, rules) : Map.of();
        Map<String, Ticket> wanted = new LinkedHashMap<>();
        PendingAttempt.each(attempts, attempt -> {
            if (held.containsKey(attempt.buyerId())) {
                // The first choice stands, but a malformed repeat is still refused.
                attempt.form().units();
            } else if (closed != null) {
                attempt.answerWith(closed);
            } else {
                wanted.putIfAbsent(attempt.buyerId(), draft(sale, rules, onOpenSale, attempt, nowMs));
            }
        });
        if (!wanted.isEmpty()) {
            held.putAll(transactions.call(() -> store(sales.lock(saleId), rules, wanted, nowMs)));
            if (rules.waitingList()) {
                gateSync.syncIfPossible(saleId);
            }
        }
        PendingAttempt.each(attempts, attempt -> {
            Ticket ticket = held.get(attempt.buyerId());
            attempt.answerWith(
                    ticket != null
                            ? issued(ticket, rules, nowMs)
                            : Objects.requireNonNullElse(closed(sales.get(saleId), rules, nowMs), FULL));
        });
    }

    private @Nullable Answer closed(Sale sale, Rules rules, long nowMs) {
        Refusal refusal = sale.refusalAt(nowMs);
        Instant drawAt = rules.drawAt();
        if (drawAt != null
                && (nowMs >= drawAt.toEpochMilli() || draws.get(sale.id()).step() != Draw.Step.OPEN)) {
            return CLOSED;
        }
        return refusal == null ? null : refusal.answer();
    }

    /** For each item, the units that can be had without waiting. */
    private Map<String, Long> onOpenSale(Sale sale, Rules rules) {
        if (rules.drawAt() != null) {
            return sales.items(sale.id()).stream().collect(Collectors.toMap(SaleItem::sku, item -> 0L));
        }
        Map<String, Long> left = new HashMap<>(unitsLeft.of(sale.id()));
        sale.lined().forEach(sku -> left.put(sku, 0L));
        return left;
    }

    private Ticket draft(Sale sale, Rules rules, Map<String, Long> onOpenSale, PendingAttempt attempt, long nowMs) {
        PendingAttempt.Form form = attempt.form();
        int quantity = form.units();
        String sku = form.sku() == null && onOpenSale.size() == 1
                ? onOpenSale.keySet().iterator().next()
                : form.sku();
        if (sku == null || !onOpenSale.containsKey(sku)) {
            throw (sku == null ? Refusal.SKU_REQUIRED : Refusal.UNKNOWN_SKU)
                    .problem()
                    .raise();
        }
        if (quantity > sale.perBuyerLimit() || (sale.householdLimit() > 0 && quantity > sale.householdLimit())) {
            throw (quantity > sale.perBuyerLimit() ? Refusal.LIMIT_REACHED : Refusal.HOUSEHOLD_LIMIT_REACHED)
                    .problem()
                    .raise();
        }
        if (onOpenSale.get(sku) > 0) {
            throw Problem.conflict("NOT_SOLD_OUT", "This item is on sale now. Ask for an entry instead.")
                    .raise();
        }
        // The challenge need not be marked as used: it fits one buyer, and a buyer gets one ticket.
        checks.admit(sale.id(), rules, attempt, nowMs);
        String ticket = Ids.random("");
        // The order's id comes from the ticket and not from the buyer, who may be erased and then enter again.
        String orderId =
                Ids.inHousehold(Ids.ticketOrder(sale.id(), ticket), checks.household(sale.id(), rules, attempt));
        return new Ticket(0, ticket, attempt.buyerId(), sku, quantity, orderId);
    }

    /** Returns the tickets that these buyers have afterwards. */
    private Map<String, Ticket> store(Sale locked, Rules rules, Map<String, Ticket> wanted, long nowMs) {
        Map<String, Ticket> held = heldBy(locked.id(), List.copyOf(wanted.keySet()));
        if (closed(locked, rules, nowMs) != null) {
            return held;
        }
        int before = tickets.count(locked.id());
        List<Ticket> fresh = new ArrayList<>();
        for (Ticket draft : wanted.values()) {
            if (!held.containsKey(draft.buyerId()) && before + fresh.size() < MOST_TICKETS) {
                fresh.add(new Ticket(
                        before + fresh.size() + 1,
                        draft.ticket(),
                        draft.buyerId(),
                        draft.sku(),
                        draft.quantity(),
                        draft.orderId()));
            }
        }
        if (!fresh.isEmpty()) {
            tickets.insert(locked.id(), fresh);
            if (rules.waitingList()) {
                places.append(locked.id(), before);
                lines.markItems(locked.id());
                // The new version wakes ServeLines. A new ticket may fit units that were too few for those ahead.
                sales.advance(sales.lock(locked.id()));
            }
        }
        fresh.forEach(ticket -> held.put(ticket.buyerId(), ticket));
        return held;
    }

    private Map<String, Ticket> heldBy(String saleId, List<String> buyerIds) {
        return tickets.of(saleId, buyerIds).stream()
                .collect(Collectors.toMap(Ticket::buyerId, ticket -> ticket, (one, other) -> one, HashMap::new));
    }

    private static Answer issued(Ticket ticket, Rules rules, long nowMs) {
        Instant drawAt = rules.drawAt();
        long retryAfter = drawAt == null
                ? POLL_SECONDS
                : Math.max(0, (drawAt.toEpochMilli() - nowMs) / 1000) + 1 + ticket.number() / POLLS_A_SECOND % 60;
        return Answer.of(
                202,
                new Issued(
                        ticket.ticket(),
                        retryAfter,
                        ticket.sku(),
                        ticket.quantity(),
                        drawAt == null ? ticket.number() : null));
    }
}
