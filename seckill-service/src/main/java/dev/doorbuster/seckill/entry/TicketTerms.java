package dev.doorbuster.seckill.entry;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.ledger.OrderIntake;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleItem;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.seckill.line.Ticket;
import dev.doorbuster.seckill.line.UnitsLeft;
import dev.doorbuster.seckill.rules.Rules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Decides which item and quantity a buyer can take a ticket for. */
@Component
record TicketTerms(SaleTable sales, UnitsLeft unitsLeft, OrderIntake intake) {

    /**
     * What a batch of buyers can choose from.
     *
     * @param onOpenSale for each item, the units that can be had without waiting
     * @param unitsByBuyer what these buyers have already
     */
    record Offer(Sale sale, Map<String, Long> onOpenSale, Map<String, Integer> unitsByBuyer) {

        /** Raises a problem if the choice is not possible. The ticket has no number yet, and names no household. */
        Ticket draft(String buyerId, @Nullable String chosenSku, int quantity) {
            String sku = chosenSku == null && onOpenSale.size() == 1
                    ? onOpenSale.keySet().iterator().next()
                    : chosenSku;
            Long units = onOpenSale.get(sku);
            if (sku == null || units == null) {
                throw (sku == null ? Refusal.SKU_REQUIRED : Refusal.UNKNOWN_SKU)
                        .problem()
                        .raise();
            }
            if ((long) unitsByBuyer.getOrDefault(buyerId, 0) + quantity > sale.perBuyerLimit()) {
                throw Refusal.LIMIT_REACHED.problem().raise();
            }
            if (sale.householdLimit() > 0 && quantity > sale.householdLimit()) {
                throw Refusal.HOUSEHOLD_LIMIT_REACHED.problem().raise();
            }
            if (units > 0) {
                throw Problem.conflict("NOT_SOLD_OUT", "This item is on sale now. Ask for an entry instead.")
                        .raise();
            }
            // The order's id comes from the ticket and not from the buyer, who may be erased and then enter again.
            String ticket = Ids.random("");
            return new Ticket(0, ticket, buyerId, sku, quantity, Ids.ticketOrder(sale.id(), ticket));
        }
    }

    Offer offer(Sale sale, Rules rules, List<String> buyerIds) {
        Map<String, Long> onOpenSale = new HashMap<>();
        if (rules.waitingList()) {
            onOpenSale.putAll(unitsLeft.of(sale.id()));
            sale.lined().forEach(sku -> onOpenSale.put(sku, 0L));
        } else {
            sales.items(sale.id()).stream().map(SaleItem::sku).forEach(sku -> onOpenSale.put(sku, 0L));
        }
        // A draw has no orders while it takes entries.
        return new Offer(sale, onOpenSale, rules.hasOpenLine() ? intake.unitsByBuyer(sale.id(), buyerIds) : Map.of());
    }
}
