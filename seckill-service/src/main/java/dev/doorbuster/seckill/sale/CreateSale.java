package dev.doorbuster.seckill.sale;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.HeartbeatTable;
import dev.doorbuster.common.ledger.Idempotency;
import dev.doorbuster.common.ledger.Movement;
import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.ledger.ProductTable;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.StockLedger;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.runtime.ShopSettings;
import dev.doorbuster.common.sync.GateSync;
import java.time.Clock;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** Moves the items' units from {@code available} to {@code allocated}, so that nothing else competes for them. */
@Component
class CreateSale {
    private final Idempotency idempotency;
    private final SaleTable sales;
    private final ProductTable products;
    private final StockLedger stock;
    private final GateSync gateSync;
    private final HeartbeatTable heartbeats;
    private final ShopSettings shop;
    private final Clock clock;

    CreateSale(
            Idempotency idempotency,
            SaleTable sales,
            ProductTable products,
            StockLedger stock,
            GateSync gateSync,
            HeartbeatTable heartbeats,
            ShopSettings shop,
            Clock clock) {
        this.heartbeats = heartbeats;
        this.idempotency = idempotency;
        this.sales = sales;
        this.products = products;
        this.stock = stock;
        this.gateSync = gateSync;
        this.shop = shop;
        this.clock = clock;
    }

    String create(Caller admin, IdempotencyKey key, SaleRequest request) {
        String newId = Ids.newSale();
        String saleId = idempotency.once(admin, "sales", key, request, () -> insert(newId, request));
        if (saleId.equals(newId)) {
            gateSync.open(saleId);
        }
        return saleId;
    }

    private String insert(String saleId, SaleRequest request) {
        Sale sale = request.toSale(saleId, clock.instant(), shop.currency().getCurrencyCode());
        sales.insert(sale);
        // The gate may take claims before any instance has begun to watch it.
        heartbeats.beat(List.of(saleId));
        SortedMap<String, Integer> quantities = new TreeMap<>();
        for (SaleRequest.Item item : request.items()) {
            int ordinal = quantities.size();
            String field = "items[" + ordinal + "].sku " + item.sku();
            Product product = products.find(item.sku());
            if (product == null) {
                throw Problem.invalid(field + " is not a product").raise();
            }
            if (quantities.put(item.sku(), item.quantity()) != null) {
                throw Problem.invalid(field + " is listed twice").raise();
            }
            sales.insertEmptyItem(sale.id(), ordinal, product, item.price());
        }
        quantities.forEach((sku, units) -> stock.move(sale.id(), sku, Movement.ALLOCATED, units));
        return sale.id();
    }
}
