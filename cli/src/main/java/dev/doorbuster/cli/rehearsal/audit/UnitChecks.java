package dev.doorbuster.cli.rehearsal.audit;

import dev.doorbuster.cli.rehearsal.audit.Finding.Kind;
import dev.doorbuster.cli.rehearsal.audit.Stored.Order;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Every unit is in exactly one place. */
final class UnitChecks {

    private static final Duration EXPIRY_ALLOWANCE = Duration.ofSeconds(2);

    private UnitChecks() {}

    static List<Finding> oversold(Terms terms, Stored stored) {
        var findings = new ArrayList<Finding>();
        long live = stored.held() + stored.sold();
        if (live > terms.stock()) {
            findings.add(new Finding(
                    Kind.OVERSOLD, live - terms.stock(), live + " units are held or sold, of " + terms.stock()));
        }
        var unitsByBuyer = new TreeMap<String, Long>();
        stored.orders().stream()
                .filter(order -> order.held() || order.sold())
                .forEach(order -> unitsByBuyer.merge(order.buyerId(), order.units(), Long::sum));
        unitsByBuyer.forEach((buyer, units) -> {
            if (units > terms.perBuyerLimit()) {
                findings.add(new Finding(
                        Kind.OVERSOLD,
                        units - terms.perBuyerLimit(),
                        buyer + " has " + units + " units; the limit is " + terms.perBuyerLimit()));
            }
        });
        return findings;
    }

    static List<Finding> stranded(Terms terms, Told told, Stored stored, Allowances allowed) {
        var findings = new ArrayList<Finding>();
        long unsold = terms.stock() - stored.held() - stored.sold();
        long refused = Math.min(unsold, told.turnedAway());
        long kept = unsold - stored.stock().available();
        // Both count among the same unsold units, so only the larger is reported.
        if (refused > 0 && refused >= kept) {
            findings.add(new Finding(Kind.STRANDED, refused, refused + " unsold units were refused to waiting buyers"));
        } else if (kept > 0) {
            findings.add(new Finding(Kind.STRANDED, kept, kept + " unsold units did not go back to the product"));
        }
        for (Order order : stored.orders()) {
            Instant payBy = order.payBy();
            if (order.held()
                    && payBy != null
                    && expiredBy(payBy, allowed.noExpiry()).isBefore(stored.readAt())) {
                findings.add(new Finding(
                        Kind.STRANDED, order.units(), "order " + order.id() + " should have expired at " + payBy));
            }
        }
        return findings;
    }

    /** The deadline is the stored one, which an outage may have moved. An order overdue before it gets no more time. */
    private static Instant expiredBy(Instant payBy, Allowances.@Nullable Outage outage) {
        Instant due = payBy.plus(EXPIRY_ALLOWANCE);
        return outage != null && due.isAfter(outage.from()) && payBy.isBefore(outage.until())
                ? outage.until().plus(EXPIRY_ALLOWANCE)
                : due;
    }

    static List<Finding> books(Terms terms, Stored stored) {
        var findings = new ArrayList<Finding>();
        var stock = stored.stock();
        var sale = stored.sale();
        String orders =
                "; the orders of " + terms.stock() + " units have held=" + stored.held() + ", sold=" + stored.sold();
        if (stock.total() != terms.stock()
                || stock.available() + stock.allocated() + stock.held() + stock.sold() != stock.total()
                || stock.allocated() < 0
                || stock.held() != stored.held()
                || stock.sold() != stored.sold()) {
            findings.add(new Finding(Kind.BOOKS, 1, stock + orders));
        }
        if (!sale.balanced()
                || !sale.settled()
                || sale.quantity() != terms.stock()
                || sale.remaining() + sale.queued() + sale.held() + sale.sold() + sale.returned() != sale.quantity()
                || sale.held() != stored.held()
                || sale.sold() != stored.sold()) {
            findings.add(new Finding(Kind.BOOKS, 1, sale + orders));
        }
        return findings;
    }
}
