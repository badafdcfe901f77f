package dev.doorbuster.seckill.sale;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

record SaleView(
        String id,
        List<Item> items,
        String currency,
        int perBuyerLimit,
        Instant startsAt,
        Instant endsAt,
        State state,
        @Nullable String campaign,
        int paymentWindowSeconds,
        long shippingFee,
        boolean requiresAddress,
        SaleRequest.Mode mode,
        boolean rehearsal) {

    enum State {
        SCHEDULED,
        OPEN,
        PAUSED,
        SOLD_OUT,
        ENDED
    }

    /** @param quantity for admins only */
    record Item(
            String sku,
            String title,
            @Nullable String imageUrl,
            long price,
            long listPrice,
            int percentSold,
            boolean soldOut,
            @Nullable Long quantity) {}
}
