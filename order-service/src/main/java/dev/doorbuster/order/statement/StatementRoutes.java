package dev.doorbuster.order.statement;

import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleItem;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StatementRoutes {
    private final SaleTable sales;
    private final StatementTable table;
    private final Transactions transactions;

    StatementRoutes(SaleTable sales, StatementTable table, Transactions transactions) {
        this.sales = sales;
        this.table = table;

        this.transactions = transactions;
    }

    /** Reads one snapshot of the ledger, so the figures add up in the middle of a sale too, without a lock. */
    @GetMapping("/api/v1/admin/sales/{id}/statement")
    Statement read(@PathVariable String id) {
        return transactions.inSnapshot(() -> statement(sales.get(id)));
    }

    private Statement statement(Sale sale) {
        List<SaleItem> items = sales.items(sale.id());
        StatementTable.Orders orders = table.orders(sale.id());
        Statement.Units units = new Statement.Units(
                items.stream().mapToLong(SaleItem::quantity).sum(),
                orders.sold(),
                orders.held(),
                items.stream().mapToLong(SaleItem::remaining).sum(),
                items.stream().mapToLong(SaleItem::returned).sum());

        Map<String, BigInteger> received = new TreeMap<>();
        table.received(sale.id()).forEach(row -> received.put(row.currency(), row.amount()));
        List<StatementTable.Refunds> refunds = table.refunds(sale.id());
        Statement.Money own = money(
                sale.currency(), received.getOrDefault(sale.currency(), BigInteger.ZERO), orders.paidTotal(), refunds);
        received.remove(sale.currency());
        List<Statement.Money> others = received.entrySet().stream()
                .map(each -> money(each.getKey(), each.getValue(), BigInteger.ZERO, refunds))
                .toList();

        return new Statement(
                sale.id(),
                sale.currency(),
                sale.phase() == Sale.Phase.SETTLED && units.held() == 0,
                units.addUp() && own.addsUp() && others.stream().allMatch(Statement.Money::addsUp),
                units,
                own,
                others);
    }

    private static Statement.Money money(
            String currency, BigInteger received, BigInteger paidTotal, List<StatementTable.Refunds> all) {
        StatementTable.Refunds refunds = all.stream()
                .filter(row -> row.currency().equals(currency))
                .findAny()
                .orElse(new StatementTable.Refunds(currency, BigInteger.ZERO, BigInteger.ZERO, BigInteger.ZERO));
        return new Statement.Money(
                currency, received, paidTotal.subtract(refunds.requested()), refunds.done(), refunds.due());
    }
}
