package dev.doorbuster.common.ledger;

import dev.doorbuster.common.problem.Problem;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Moves units, within the caller's transaction. A caller that moves several SKUs takes them in ascending order. */
@Component
public class StockLedger {
    private final StockTable stock;
    private final SaleTable sales;
    private final Clock clock;

    StockLedger(StockTable stock, SaleTable sales, Clock clock) {
        this.stock = stock;
        this.sales = sales;
        this.clock = clock;
    }

    public void adjust(String sku, long delta, String reason) {
        moveOutsideSales(sku, Movement.ADJUSTED, delta, reason);
    }

    public void moveOutsideSales(String sku, Movement kind, long units, String reason) {
        apply(kind.change(sku, units), kind, null, reason);
    }

    /** Moves units of a sale whose row the caller has locked, and keeps the sale's item in step. */
    public void move(String saleId, String sku, Movement kind, long units) {
        Stock change = kind.change(sku, units);
        apply(change, kind, saleId, null);
        long stocked = kind == Movement.ALLOCATED ? units : 0;
        long withdrawn = kind == Movement.WITHDRAWN ? units : 0;
        long returned = stocked == 0 && withdrawn == 0 ? change.available() : 0;
        Transactions.expectRows(1, sales.addToItem(saleId, sku, stocked, withdrawn, change.allocated(), returned));
    }

    public static Problem insufficient(String sku, long available, long needed) {
        return Problem.conflict(
                        "INSUFFICIENT_STOCK",
                        "%s has %s units available, and this needs %s.".formatted(sku, available, needed))
                .about(sku, available);
    }

    private void apply(Stock change, Movement kind, @Nullable String saleId, @Nullable String reason) {
        if (stock.addIfAvailable(change) == 0) {
            Stock now = stock.find(change.sku());
            if (now == null) {
                throw Problem.notFound("product").raise();
            }
            throw insufficient(change.sku(), now.available(), -change.available())
                    .raise();
        }
        stock.record(change, kind, saleId, reason, clock.millis());
    }
}
