package dev.doorbuster.seckill.line;

import dev.doorbuster.common.ledger.EarlierOrder;
import dev.doorbuster.common.ledger.OrderIntake;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Changes a sale's places, within the caller's transaction, and keeps their counts in step. It also keeps an item for the
 * tickets that wait for it, so that a returned unit does not go to the fastest click.
 */
@Component
public class Lines {
    private final SaleTable sales;
    private final PlaceTable places;
    private final Transactions transactions;
    private final OrderIntake intake;
    private final CountTable counts;

    Lines(SaleTable sales, PlaceTable places, Transactions transactions, OrderIntake intake, CountTable counts) {
        this.sales = sales;
        this.places = places;
        this.transactions = transactions;
        this.intake = intake;
        this.counts = counts;
    }

    /** Ranks a sale's tickets at random, and returns how many they were. It locks the sale only after the slow part. */
    public int rank(String saleId, String prefix) {
        int ranked = places.rank(saleId, prefix);
        markItems(saleId);
        counts.deleteUnranked(saleId);
        counts.recount(
                saleId,
                sales.items(saleId).stream()
                        .map(item -> new CountTable.Span(item.sku(), 0, ranked))
                        .toList());
        return ranked;
    }

    /** Puts the tickets that have just been stored, whose numbers follow {@code afterNumber}, at the back of the line. */
    void append(String saleId, int afterNumber, List<Ticket> fresh) {
        places.append(saleId, afterNumber);
        recount(
                saleId,
                fresh.stream().map(ticket -> new CountTable.Span(ticket.sku(), ticket.number(), ticket.number())));
        // We do not ask the table, since during a shuffle that query would step over every place that is being written.
        Sale sale = sales.lock(saleId);
        mark(
                sale,
                Stream.concat(sale.lined().stream(), fresh.stream().map(Ticket::sku))
                        .distinct()
                        .sorted()
                        .toList());
    }

    /** Ends the wait of these places, which are listed by their new state. */
    void end(String saleId, Map<String, List<Place>> ended) {
        if (!ended.isEmpty()) {
            ended.forEach((state, those) -> Transactions.expectRows(those.size(), places.end(saleId, those, state)));
            recount(
                    saleId,
                    ended.values().stream()
                            .flatMap(List::stream)
                            .map(place -> new CountTable.Span(place.sku(), place.place(), place.place())));
            markItems(saleId);
        }
    }

    /** Counts a queue's tickets that have no place yet. {@code sign} is 1 when they join, and -1 when they leave. */
    void countUnranked(String saleId, List<Ticket> tickets, int sign) {
        tickets.stream()
                .collect(Collectors.groupingBy(Ticket::sku, Collectors.summarizingLong(Ticket::quantity)))
                .forEach((sku, sum) ->
                        counts.addUnranked(saleId, sku, sign * (int) sum.getCount(), sign * sum.getSum()));
    }

    private void recount(String saleId, Stream<CountTable.Span> changed) {
        counts.recount(saleId, changed.distinct().toList());
    }

    /** Records which items have tickets waiting. It locks the sale. */
    public void markItems(String saleId) {
        Sale sale = sales.lock(saleId);
        mark(sale, places.skusWaitedFor(saleId));
    }

    private void mark(Sale locked, List<String> skus) {
        if (!skus.equals(locked.lined())) {
            sales.advance(locked);
            places.setLined(locked.id(), String.join(" ", skus));
        }
    }

    /** Marks tickets as served whose orders the order writer has stored, after a crash in the middle of serving. */
    void endThoseWithOrders(String saleId, int amongTheFirst) {
        while (!withOrders(saleId, amongTheFirst).isEmpty()) {
            transactions.run(() -> {
                sales.lock(saleId);
                List<Place> served = withOrders(saleId, amongTheFirst);
                if (!served.isEmpty()) {
                    end(saleId, Map.of(Place.SERVED, served));
                }
            });
        }
    }

    private List<Place> withOrders(String saleId, int amongTheFirst) {
        Map<String, Long> anyQuantity =
                sales.get(saleId).lined().stream().collect(Collectors.toMap(sku -> sku, sku -> Long.MAX_VALUE));
        List<Place> first = anyQuantity.isEmpty() ? List.of() : places.next(saleId, anyQuantity, amongTheFirst);
        Set<String> stored = first.isEmpty()
                ? Set.of()
                : intake.earlier(saleId, first.stream().map(Place::buyerId).toList()).stream()
                        .map(EarlierOrder::id)
                        .collect(Collectors.toSet());
        return first.stream().filter(place -> stored.contains(place.orderId())).toList();
    }
}
