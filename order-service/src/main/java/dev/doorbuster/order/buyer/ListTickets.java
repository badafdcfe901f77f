package dev.doorbuster.order.buyer;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.doorbuster.common.catalogue.StoredLists;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleMode;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.outcome.BuyerOutcome;
import dev.doorbuster.common.outcome.TicketOutcomes;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Lists a buyer's tickets, for the buyer and for support. Those of the newest sales come first. */
@Component
record ListTickets(BuyerTable buyers, SaleTable sales, TicketOutcomes outcomes) {
    /** Each ticket's outcome takes a few queries. */
    private static final int MOST_IN_A_PAGE = 100;

    record Ticket(
            String saleId,
            SaleMode mode,
            @Nullable String title,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> options,
            @Nullable String imageUrl,
            @JsonUnwrapped BuyerOutcome standing) {}

    Page<Ticket> of(String buyerId, PageQuery asked) {
        PageQuery query = new PageQuery(Math.min(asked.limit(), MOST_IN_A_PAGE), asked.beforeSeq());
        Page<BuyerTable.Held> page =
                query.of(buyers.newestTickets(buyerId, query.beforeSeq(), query.limit() + 1), BuyerTable.Held::seq);
        List<Ticket> tickets = new ArrayList<>();
        for (BuyerTable.Held held : page.items()) {
            Sale sale = sales.get(held.saleId());
            BuyerOutcome standing = outcomes.of(sale, buyerId);
            if (standing != null) {
                Map<String, String> options = StoredLists.options(held.variantOptions());
                tickets.add(new Ticket(sale.id(), SaleMode.of(sale), held.title(), options, held.imageUrl(), standing));
            }
        }
        return new Page<>(tickets, page.nextCursor());
    }
}
