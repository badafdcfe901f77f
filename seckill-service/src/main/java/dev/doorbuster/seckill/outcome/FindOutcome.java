package dev.doorbuster.seckill.outcome;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.batch.Outcomes;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.outcome.BuyerOutcome;
import dev.doorbuster.common.outcome.BuyerOutcome.Outcome;
import dev.doorbuster.common.outcome.TicketOutcomes;
import dev.doorbuster.seckill.claim.ReadGate;
import dev.doorbuster.seckill.rules.Rules;
import dev.doorbuster.seckill.rules.Screening;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Answers "why didn't I get one?". Refused attempts are not stored, so a buyer who has no order or ticket is told how
 * an entry would be answered now.
 */
@Component
record FindOutcome(
        SaleTable sales,
        TicketOutcomes tickets,
        Screening screening,
        ReadGate gate,
        PredictRefusal refusals,
        UsedLimits limits,
        OutcomeTable outcomes) {

    /** {@code sku} is the item that the buyer asks about, or null for the whole sale. */
    record Question(
            String saleId,
            String buyerId,
            String authorization,
            @Nullable String sku) {}

    /** The questions are all about one sale. */
    Outcomes<Standing> of(List<Question> questions) {
        Sale sale = sales.get(questions.get(0).saleId());
        Rules rules = Rules.of(sale);
        Map<String, BuyerOutcome> held = rules.drawAt() != null || rules.waitingList()
                ? tickets.of(sale, questions.stream().map(Question::buyerId).toList())
                : Map.of();
        return Outcomes.of(questions).each(question -> answer(sale, rules, question, held.get(question.buyerId())));
    }

    private Standing answer(Sale sale, Rules rules, Question question, @Nullable BuyerOutcome ticket) {
        String saleId = sale.id();
        String buyerId = question.buyerId();
        String authorization = question.authorization();
        String sku = question.sku();
        if (sku != null
                && sales.items(saleId).stream().noneMatch(item -> item.sku().equals(sku))) {
            throw Refusal.UNKNOWN_SKU.problem().raise();
        }
        boolean member = screening.isMember(rules, authorization);
        BuyerOutcome soFar = ticket != null && (!rules.hasOpenLine() || stillCounts(sale, rules, buyerId, ticket))
                ? ticket
                : ofOrders(saleId, buyerId, ticket);
        PredictRefusal.Buyer buyer = new PredictRefusal.Buyer(buyerId, authorization, member, ticket != null);

        BuyerOutcome told = soFar;
        if (soFar.outcome() == Outcome.NONE || (sku != null && soFar.outcome() == Outcome.WON)) {
            told = withReason(soFar, refusals.of(sale, rules, buyer, sku));
        } else if (sku != null
                && soFar.outcome() == Outcome.LOST
                && !sku.equals(soFar.sku())
                && refusals.of(sale, rules, buyer, sku) == null) {
            // The buyer has lost one size, and asks about another that can still be had.
            told = BuyerOutcome.without(null);
        }
        return new Standing(told, rules.earlyAccess() == null ? null : member);
    }

    /** Whether the ticket waits for a unit that its buyer may have, or has become an order that is unpaid or paid. */
    private boolean stillCounts(Sale sale, Rules rules, String buyerId, BuyerOutcome ticket) {
        return switch (ticket.outcome()) {
            case WON -> isLive(ticket.orderStatus());
            // A member can take a ticket and then buy early. The ticket counts again if that order lapses.
            case ENTERED, WAITING -> rules.earlyAccess() == null || !limits.buyerHasAllUnits(sale, buyerId);
            case LOST, NONE -> false;
        };
    }

    /** A spent ticket comes after what the buyer has bought: it may have lost because they bought another size. */
    private BuyerOutcome ofOrders(String saleId, String buyerId, @Nullable BuyerOutcome spentTicket) {
        // We read the gate first, because a claim leaves it only after it has reached the ledger.
        boolean claims = gate.hasUnitsFor(saleId, buyerId);
        Order order = outcomes.liveOrNewest(saleId, buyerId);
        if (order != null && (isLive(order.status()) || order.status() == OrderStatus.REFUNDED)) {
            return spentTicket != null && order.id().equals(spentTicket.orderId())
                    ? spentTicket
                    : BuyerOutcome.without(null).with(order);
        }
        // For a moment after a ticket's order has lapsed, the gate still counts its units. That is no new claim.
        if (claims && (spentTicket == null || spentTicket.orderId() == null)) {
            return BuyerOutcome.QUEUED;
        }
        if (spentTicket != null) {
            return spentTicket;
        }
        return order == null
                ? BuyerOutcome.without(null)
                : BuyerOutcome.without(null).with(order);
    }

    private static boolean isLive(@Nullable OrderStatus status) {
        return status == OrderStatus.PENDING_PAYMENT || status == OrderStatus.PAID;
    }

    private static BuyerOutcome withReason(BuyerOutcome was, @Nullable String reason) {
        return new BuyerOutcome(
                was.outcome(),
                was.rank(),
                was.orderId(),
                was.orderStatus(),
                reason,
                was.ticket(),
                was.sku(),
                was.quantity());
    }
}
