package dev.doorbuster.seckill.sale;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Idempotency;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.runtime.ShopSettings;
import dev.doorbuster.common.shipping.ShippingProfiles;
import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.seckill.draw.DrawTable;
import java.time.Clock;
import org.springframework.stereotype.Component;

/** Moves the items' units from {@code available} to {@code allocated}, so that nothing else competes for them. */
@Component
record CreateSale(
        Idempotency idempotency,
        SaleTable sales,
        GateSync gateSync,
        ShopSettings shop,
        Clock clock,
        AllocateItems items,
        DrawTable draws,
        EditTable edits,
        ShippingProfiles profiles) {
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
        profiles.requireExisting(sale.shippingProfile());
        sales.insert(sale);
        items.allocate(saleId, request.items());
        if (request.drawAt() != null) {
            draws.commitToSeed(saleId);
        }
        edits.beatAhead(saleId);
        return sale.id();
    }
}
