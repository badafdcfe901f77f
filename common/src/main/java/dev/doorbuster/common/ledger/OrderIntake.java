package dev.doorbuster.common.ledger;

import dev.doorbuster.common.request.Ids;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Stores claims as orders, within the caller's transaction. It checks stock and limits again under the
 * sale's lock, so MySQL is never oversold whatever the gate believed. Window and pause were the gate's to judge.
 */
@Component
public class OrderIntake {
    public static final String WITHDRAWN = "WITHDRAWN";

    private final SaleTable sales;
    private final OrderBatches batches;
    private final StockLedger stock;
    private final Clock clock;
    private final EventLog events;

    OrderIntake(SaleTable sales, OrderBatches batches, StockLedger stock, Clock clock, EventLog events) {
        this.sales = sales;
        this.batches = batches;
        this.stock = stock;
        this.clock = clock;
        this.events = events;
    }

    /** The orders that one or more buyers have in a sale. */
    public List<EarlierOrder> earlier(String saleId, List<String> buyerIds) {
        return batches.earlier(saleId, buyerIds);
    }

    /** The units that count against the limit of each of these buyers. A buyer who has no order is left out. */
    public Map<String, Integer> unitsByBuyer(String saleId, List<String> buyerIds) {
        return earlier(saleId, buyerIds).stream()
                .collect(Collectors.groupingBy(EarlierOrder::buyerId, Collectors.summingInt(EarlierOrder::liveUnits)));
    }

    /** What the households named in these ids have in a sale that the caller has locked. */
    public Households households(Sale sale, Stream<String> orderIds) {
        return new Households(sale.householdLimit(), ordersOfHouseholds(orderIds));
    }

    /** As {@link #households}, but without the orders that are still unpaid. */
    public Households householdsAsPaid(Sale sale, Stream<String> orderIds) {
        return new Households(
                sale.householdLimit(),
                ordersOfHouseholds(orderIds).stream()
                        .filter(order -> order.status() != OrderStatus.PENDING_PAYMENT)
                        .toList());
    }

    private List<EarlierOrder> ordersOfHouseholds(Stream<String> orderIds) {
        List<String> households = orderIds.map(Ids::household)
                .filter(prefix -> !prefix.isEmpty())
                .distinct()
                .toList();
        return households.isEmpty() ? List.of() : batches.startingWith(households);
    }

    /** Returns the new orders. A claim that is already stored changes nothing. */
    public List<Order> store(String saleId, List<Claim> claims) {
        Sale sale = sales.lock(saleId);
        Set<String> known = new HashSet<>();
        List<EarlierOrder> earlier =
                earlier(saleId, claims.stream().map(Claim::buyerId).toList());
        earlier.forEach(order -> known.add(order.id()));
        List<Claim> fresh = claims.stream()
                .filter(claim -> known.add(claim.id()))
                .filter(claim -> !Ids.isWithdrawal(claim.id()) || sales.withdrawalStatus(claim.id()) == null)
                .toList();
        if (fresh.isEmpty()) {
            return List.of();
        }
        long version = sales.advance(sale);
        ClaimBatch batch = new ClaimBatch(
                sale,
                sales.items(saleId),
                earlier,
                households(sale, fresh.stream().map(Claim::id)),
                clock.millis());
        List<Order> orders = new ArrayList<>();
        for (Claim claim : fresh) {
            if (Ids.isWithdrawal(claim.id())) {
                String status = batch.withdraw(claim) ? WITHDRAWN : OrderStatus.REJECTED.name();
                sales.insertWithdrawal(saleId, version, status, claim);
            } else {
                orders.add(batch.order(claim));
            }
        }
        batch.moves().forEach((sku, moves) -> moves.forEach((kind, units) -> stock.move(saleId, sku, kind, units)));
        batches.insert(orders, version);
        events.created(orders, sale);
        return orders;
    }
}
