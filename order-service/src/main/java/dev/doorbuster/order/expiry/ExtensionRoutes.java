package dev.doorbuster.order.expiry;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Idempotency;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.request.Ids;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.time.Clock;
import java.util.function.Supplier;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Update;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Gives the unpaid orders of a sale, or of carts, more time, for instance while the payment provider is down. */
@RestController
record ExtensionRoutes(Idempotency idempotency, SaleTable sales, Deadlines deadlines, Clock clock) {
    record Extension(@NotNull @Min(1) @Max(30 * 24 * 3600) Integer seconds) {}

    record Extended(int extended) {}

    /** This takes the sale's lock, so that an order either expires or gets the extra time. */
    @PostMapping("/api/v1/admin/sales/{id}/extend-payments")
    Extended extend(@PathVariable String id, Caller admin, IdempotencyKey key, @Valid @RequestBody Extension request) {
        return extendOnce(
                admin, "sales/" + id, key, request, () -> sales.lock(id).id());
    }

    /** Carts have no common lock. Expiry reads an order's deadline again once it has locked the order's own row. */
    @PostMapping("/api/v1/admin/cart-orders/extend-payments")
    Extended extendCarts(Caller admin, IdempotencyKey key, @Valid @RequestBody Extension request) {
        return extendOnce(admin, "cart-orders", key, request, () -> Ids.CART);
    }

    /** {@code saleId} is asked within the transaction, so that it can take a lock. */
    private Extended extendOnce(
            Caller admin, String resource, IdempotencyKey key, Extension request, Supplier<String> saleId) {
        String count = idempotency.once(
                admin,
                resource + "/extend-payments",
                key,
                request,
                () -> Integer.toString(deadlines.extend(saleId.get(), request.seconds() * 1000L, clock.millis())));
        return new Extended(Integer.parseInt(count));
    }

    @Mapper
    interface Deadlines {
        /** No deadline goes beyond 9999-12-31T23:59:59.999Z, the last time that RFC 3339 can express. */
        @Update("""
            UPDATE orders FORCE INDEX (by_sale) SET pay_by_ms = LEAST(pay_by_ms + #{byMs}, 253402300799999), updated_ms = #{nowMs}
            WHERE sale_id = #{saleId} AND status = 'PENDING_PAYMENT'""")
        int extend(String saleId, long byMs, long nowMs);
    }
}
