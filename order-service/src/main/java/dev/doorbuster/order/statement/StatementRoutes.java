package dev.doorbuster.order.statement;

import static java.math.BigInteger.ZERO;

import dev.doorbuster.common.ledger.LongStatements;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleItem;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.runtime.ShopSettings;
import dev.doorbuster.order.export.TimeWindow;
import dev.doorbuster.order.statement.Statement.Money;
import dev.doorbuster.order.statement.StatementTable.Orders;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Each statement reads one snapshot of the ledger, so its figures add up in the middle of a sale too, without a lock. */
@RestController
record StatementRoutes(
        SaleTable sales,
        StatementTable table,
        Transactions transactions,
        LongStatements longStatements,
        ShopSettings shop) {
    /** The carts' statement reads all orders. The gateway waits this long for it. */
    private static final Duration LONGEST_QUERY = Duration.ofMinutes(1);

    /** The money in the statement's own currency, and in any others. */
    private record Takings(Money own, List<Money> others) {
        boolean addUp() {
            return own.addsUp() && others.stream().allMatch(Money::addsUp);
        }
    }

    @GetMapping("/api/v1/admin/sales/{id}/statement")
    Statement ofSale(@PathVariable String id) {
        return transactions.inSnapshot(() -> statement(sales.get(id)));
    }

    @GetMapping("/api/v1/admin/cart-orders/statement")
    CartStatement ofCarts(
            @RequestParam(required = false) @Nullable String from,
            @RequestParam(required = false) @Nullable String to) {
        TimeWindow window = TimeWindow.of(from, to);
        return transactions.inSnapshot(() -> cartStatement(window));
    }

    private Statement statement(Sale sale) {
        List<SaleItem> items = sales.items(sale.id());
        List<Orders> orders = table.ordersOfSale(sale.id());
        Statement.Units units = new Statement.Units(
                sum(items, SaleItem::quantity),
                sum(orders, Orders::sold),
                sum(orders, Orders::held),
                sum(items, SaleItem::remaining),
                sum(items, SaleItem::returned));
        Takings takings = takings(sale.id(), TimeWindow.ALWAYS, sale.currency(), orders);
        return new Statement(
                sale.id(),
                sale.currency(),
                sale.phase() == Sale.Phase.SETTLED && units.held() == 0,
                units.addUp() && takings.addUp(),
                units,
                takings.own(),
                takings.others());
    }

    private CartStatement cartStatement(TimeWindow window) {
        longStatements.allow(LONGEST_QUERY);
        String currency = shop.currency().getCurrencyCode();
        List<Orders> orders = table.ordersOfCarts(Ids.CART, window);
        Takings takings = takings(Ids.CART, window, currency, orders);
        return new CartStatement(
                currency,
                takings.addUp(),
                new CartStatement.Orders(sum(orders, Orders::paid), sum(orders, Orders::unpaid)),
                new CartStatement.Units(sum(orders, Orders::sold), sum(orders, Orders::held)),
                takings.own(),
                takings.others());
    }

    /** Orders, payments and refunds each add their own figures to a currency's. */
    private Takings takings(String saleId, TimeWindow window, String ownCurrency, List<Orders> orders) {
        StatementTable.Span span = StatementTable.Span.of(orders);
        List<Money> parts = new ArrayList<>(List.of(new Money(ownCurrency, ZERO, ZERO, ZERO, ZERO)));
        orders.forEach(row -> parts.add(new Money(row.currency(), ZERO, row.paidTotal(), ZERO, ZERO)));
        table.received(saleId, window, span)
                .forEach(row -> parts.add(new Money(row.currency(), row.amount(), ZERO, ZERO, ZERO)));
        table.refunds(saleId, window, span)
                .forEach(row -> parts.add(
                        new Money(row.currency(), ZERO, row.requested().negate(), row.done(), row.due())));
        Map<String, Money> byCurrency =
                parts.stream().collect(Collectors.toMap(Money::currency, part -> part, Money::plus, TreeMap::new));
        Money own = Objects.requireNonNull(byCurrency.remove(ownCurrency));
        return new Takings(own, List.copyOf(byCurrency.values()));
    }

    private static <T> long sum(List<T> rows, ToLongFunction<T> figure) {
        return rows.stream().mapToLong(figure).sum();
    }
}
