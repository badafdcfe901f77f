package dev.doorbuster.order.buyer;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.doorbuster.common.catalogue.StoredLists;
import dev.doorbuster.common.ledger.BuyerEmails;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.outcome.BuyerOutcome;
import dev.doorbuster.common.outcome.TicketOutcomes;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import dev.doorbuster.order.order.ListOrders;
import dev.doorbuster.order.order.OrderView;
import dev.doorbuster.order.order.OrderViews;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Doorbuster has no accounts, so a buyer is what their id appears in. An unknown id has empty lists. */
@Component
record ShowBuyer(
        ListOrders list,
        OrderViews views,
        BuyerEmails emails,
        BuyerTable buyers,
        SaleTable sales,
        TicketOutcomes outcomes) {
    private static final int MOST_SHOWN = 100;

    record Buyer(String id, @Nullable String email, List<OrderView> orders, boolean moreOrders, List<Ticket> tickets) {}

    record Ticket(
            String saleId,
            @Nullable String title,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> options,
            @JsonUnwrapped BuyerOutcome standing) {}

    Buyer show(String buyerId) {
        Page<OrderView> orders = views.forAdmin(list.ofBuyer(buyerId, new PageQuery(MOST_SHOWN, Long.MAX_VALUE)));
        List<Ticket> tickets = new ArrayList<>();
        for (BuyerTable.Held held : buyers.newestTickets(buyerId, MOST_SHOWN)) {
            BuyerOutcome standing = outcomes.of(sales.get(held.saleId()), buyerId);
            if (standing != null) {
                tickets.add(
                        new Ticket(held.saleId(), held.title(), StoredLists.options(held.variantOptions()), standing));
            }
        }
        return new Buyer(buyerId, emails.of(buyerId), orders.items(), orders.nextCursor() != null, tickets);
    }
}
