package dev.doorbuster.seckill.sale;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.doorbuster.common.ledger.SaleMode;
import dev.doorbuster.seckill.rules.Eligibility;
import dev.doorbuster.seckill.rules.Rules;
import java.time.Instant;
import java.util.List;
import java.util.Map;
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
        @Nullable String shippingProfile,
        SaleMode mode,
        boolean rehearsal,
        @Nullable Instant drawAt,
        @Nullable String beaconSource,
        boolean waitingList,
        Rules.@Nullable ProofOfWork proofOfWork,
        @Nullable Eligibility eligibility,
        Rules.@Nullable Household household,
        @Nullable Instant queueOpensAt,
        @Nullable Integer ordersPerSecond,
        Rules.@Nullable EarlyAccess earlyAccess,
        int percentSold) {

    enum State {
        SCHEDULED,
        OPEN,
        PAUSED,
        SOLD_OUT,
        /** A draw takes no more entries, and has units left. */
        CLOSED,
        ENDED
    }

    /** @param quantity for admins only */
    record Item(
            String sku,
            String title,
            @Nullable String group,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> options,
            @Nullable String imageUrl,
            long price,
            long listPrice,
            int percentSold,
            boolean soldOut,
            @Nullable Long quantity) {}
}
