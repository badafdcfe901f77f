package dev.doorbuster.seckill.audit;

import dev.doorbuster.common.ledger.OrderTable;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleItem;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.StockTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.seckill.claim.ReadGate;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
class AuditRoutes {
    private final Transactions transactions;
    private final SaleTable sales;
    private final OrderTable orders;
    private final StockTable stock;
    private final ReadGate gate;
    private final Clock clock;

    AuditRoutes(
            Transactions transactions,
            SaleTable sales,
            OrderTable orders,
            StockTable stock,
            ReadGate gate,
            Clock clock) {
        this.transactions = transactions;
        this.sales = sales;
        this.orders = orders;
        this.stock = stock;
        this.gate = gate;
        this.clock = clock;
    }

    /** Under the sale's lock the ledger stands still, so an imbalance is real even in the middle of a rush. */
    @GetMapping("/api/v1/admin/sales/{id}/audit")
    Audit audit(@PathVariable String id) {
        return transactions.call(() -> {
            boolean settled = sales.lock(id).phase() == Sale.Phase.SETTLED;
            Books books = new Books(gate.synced(id), orders.unitsByStatus(id), stock.journaledFor(id), settled);
            List<Audit.Item> items = sales.items(id).stream()
                    .sorted(Comparator.comparingInt(SaleItem::ordinal))
                    .map(books::audit)
                    .toList();
            long waitedMs = books.gate().pendingClaims() == 0
                    ? 0
                    : clock.millis() - books.gate().oldestClaimMs();
            return Audit.of(items, settled, Math.max(0, waitedMs / 1000));
        });
    }
}
