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
import org.springframework.stereotype.Component;

/** Keeps an item for the tickets that wait for it, so that a returned unit does not go to the fastest click. */
@Component
public class Lines {
    private final SaleTable sales;
    private final PlaceTable places;
    private final Transactions transactions;
    private final OrderIntake intake;

    Lines(SaleTable sales, PlaceTable places, Transactions transactions, OrderIntake intake) {
        this.sales = sales;
        this.places = places;
        this.transactions = transactions;
        this.intake = intake;
    }

    /** Records which items have tickets waiting. Call it in each transaction that changes a sale's places. */
    public void markItems(String saleId) {
        Sale sale = sales.lock(saleId);
        List<String> skus = places.skusWaitedFor(saleId);
        if (!skus.equals(sale.lined())) {
            sales.advance(sale);
            places.setLined(saleId, String.join(" ", skus));
        }
    }

    /** Marks tickets as served whose orders the order writer has stored, after a crash in the middle of serving. */
    void endThoseWithOrders(String saleId, int amongTheFirst) {
        while (!withOrders(saleId, amongTheFirst).isEmpty()) {
            transactions.run(() -> {
                sales.lock(saleId);
                List<Place> served = withOrders(saleId, amongTheFirst);
                if (!served.isEmpty()) {
                    places.end(saleId, served, Place.SERVED);
                    markItems(saleId);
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
