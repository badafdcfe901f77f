package dev.doorbuster.seckill.sale;

import dev.doorbuster.common.ledger.Movement;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.ledger.ProductTable;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.StockLedger;
import dev.doorbuster.common.problem.Problem;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** Gives a sale that has no orders yet exactly these items, moving units between {@code available} and {@code allocated}. */
@Component
record AllocateItems(SaleTable sales, ProductTable products, StockLedger stock, EditTable edits) {
    /** Call this within the transaction that has created or locked the sale. */
    void allocate(String saleId, List<SaleRequest.Item> wanted) {
        SortedMap<String, Long> changes = new TreeMap<>();
        for (SaleRequest.Item item : wanted) {
            int ordinal = changes.size();
            String field = "items[" + ordinal + "].sku " + item.sku();
            Product product = products.find(item.sku());
            if (product == null) {
                throw Problem.invalid(field + " is not a product").raise();
            }
            if (changes.put(item.sku(), (long) item.quantity()) != null) {
                throw Problem.invalid(field + " is listed twice").raise();
            }
            sales.insertEmptyItem(saleId, ordinal, product, item.price());
        }
        sales.items(saleId).forEach(item -> changes.merge(item.sku(), -item.quantity(), Long::sum));
        changes.values().removeIf(units -> units == 0);
        changes.forEach((sku, units) -> stock.move(saleId, sku, Movement.ALLOCATED, units));
        edits.deleteEmptyItems(saleId);
    }
}
