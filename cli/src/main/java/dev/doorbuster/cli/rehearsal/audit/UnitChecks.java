package dev.doorbuster.cli.rehearsal.audit;

import dev.doorbuster.cli.rehearsal.audit.Finding.Kind;
import dev.doorbuster.cli.rehearsal.audit.Stored.Order;
import java.time.Duration;
import java.time.Instant;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Every unit is in exactly one place. */
final class UnitChecks {

    private static final Duration EXPIRY_ALLOWANCE = Duration.ofSeconds(2);

    private UnitChecks() {}

    static void oversold(Terms terms, Stored stored, Findings findings) {
        long live = stored.held() + stored.sold();
        findings.add(Kind.OVERSOLD, live - terms.stock(), live + " units are held or sold, of " + terms.stock());
        var unitsByBuyer = new TreeMap<String, Long>();
        stored.orders().stream()
                .filter(order -> order.held() || order.sold())
                .forEach(order -> unitsByBuyer.merge(order.buyerId(), order.units(), Long::sum));
        int limit = terms.perBuyerLimit();
        unitsByBuyer.forEach((buyer, units) ->
                findings.add(Kind.OVERSOLD, units - limit, buyer + " has " + units + " units; the limit is " + limit));
    }

    static void stranded(Terms terms, Told told, Stored stored, Allowances allowed, Findings findings) {
        long unsold = terms.stock() - stored.held() - stored.sold();
        long refused = Math.min(unsold, told.turnedAway());
        long kept = unsold - stored.stock().available();
        // Both count among the same unsold units, so only the larger is reported.
        if (refused >= kept) {
            findings.count(Kind.STRANDED, refused, "unsold units were refused to waiting buyers");
        } else {
            findings.count(Kind.STRANDED, kept, "unsold units did not go back to the product");
        }
        for (Order order : stored.orders()) {
            Instant payBy = order.payBy();
            if (order.held()
                    && payBy != null
                    && expiredBy(payBy, allowed.noExpiry()).isBefore(stored.readAt())) {
                findings.add(Kind.STRANDED, order.units(), "order " + order.id() + " should have expired at " + payBy);
            }
        }
    }

    /** An order that falls due during an outage may expire after it. One that was overdue before gets no more time. */
    private static Instant expiredBy(Instant payBy, Allowances.@Nullable Outage outage) {
        Instant due = payBy.plus(EXPIRY_ALLOWANCE);
        return outage != null && due.isAfter(outage.from()) && payBy.isBefore(outage.until())
                ? outage.until().plus(EXPIRY_ALLOWANCE)
                : due;
    }

    static void books(Terms terms, Stored stored, Findings findings) {
        var stock = stored.stock();
        var sale = stored.sale();
        String orders =
                "; the orders of " + terms.stock() + " units have held=" + stored.held() + ", sold=" + stored.sold();
        if (stock.total() != terms.stock()
                || stock.available() + stock.allocated() + stock.held() + stock.sold() != stock.total()
                || stock.allocated() < 0
                || stock.held() != stored.held()
                || stock.sold() != stored.sold()) {
            findings.add(Kind.BOOKS, 1, stock + orders);
        }
        if (!sale.balanced()
                || !sale.settled()
                || sale.quantity() != terms.stock()
                || sale.remaining() + sale.queued() + sale.held() + sale.sold() + sale.returned() != sale.quantity()
                || sale.held() != stored.held()
                || sale.sold() != stored.sold()) {
            findings.add(Kind.BOOKS, 1, sale + orders);
        }
    }
}
