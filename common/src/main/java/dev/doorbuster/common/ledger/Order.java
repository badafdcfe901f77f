package dev.doorbuster.common.ledger;

import org.jspecify.annotations.Nullable;

/** An order for one item of a sale. {@code shippingAddress} is JSON. */
public record Order(
        long seq,
        String id,
        String saleId,
        String buyerId,
        OrderStatus status,
        @Nullable String reason,
        String sku,
        int quantity,
        long unitPrice,
        long shippingFee,
        String currency,
        @Nullable String shippingAddress,
        @Nullable Long payByMs,
        @Nullable Long paidMs,
        long createdMs,
        long updatedMs) {

    public long total() {
        return unitPrice * quantity + shippingFee;
    }
}
