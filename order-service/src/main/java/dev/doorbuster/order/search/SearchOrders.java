package dev.doorbuster.order.search;

import dev.doorbuster.common.ledger.BuyerEmails;
import dev.doorbuster.common.problem.Problem;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Works out where a list of orders has to look for a text or a period. */
@Component
public class SearchOrders {
    private static final int MAX_CHARACTERS = 255;

    private final IndexOrders index;
    private final IndexTables tables;
    private final BuyerEmails emails;

    SearchOrders(IndexOrders index, IndexTables tables, BuyerEmails emails) {
        this.index = index;
        this.tables = tables;
        this.emails = emails;
    }

    /**
     * An order matches if it has one of these terms, ids or buyers.
     *
     * @param complete false while the index has not read all orders, so that some matches may be missing
     */
    public record Match(Set<Long> terms, Set<String> orderIds, Set<String> buyerIds, boolean complete) {}

    public Match match(String text) {
        if (text.codePointCount(0, text.length()) > MAX_CHARACTERS) {
            throw Problem.invalid("q must have at most " + MAX_CHARACTERS + " characters")
                    .raise();
        }
        // Whole ids and e-mail addresses have indexes of their own, so a search for one need not wait for ours.
        String bare = Terms.bare(text);
        Set<String> orderIds = Set.copyOf(tables.ordersWithIdOrPayment(bare.toLowerCase(Locale.ROOT)));
        Set<String> buyerIds = new HashSet<>(bare.contains("@") ? emails.buyersWith(bare) : List.of());
        boolean found = !orderIds.isEmpty() || !buyerIds.isEmpty();
        buyerIds.add(text.strip());
        return new Match(Terms.ofSearch(text), orderIds, buyerIds, found || index.catchUp());
    }

    /** An SQL condition on {@code seq}. It holds for all orders of the period, and for few others. */
    public String near(long fromMs, long toMs) {
        // We read the unread ranges first. An order that leaves them meanwhile is then in its block's times.
        String unread = tables.unread().condition();
        return unread + " OR " + tables.createdWithin(fromMs, toMs).condition();
    }
}
