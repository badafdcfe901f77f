package dev.doorbuster.common.ledger;

import org.apache.ibatis.annotations.AutomapConstructor;
import org.jspecify.annotations.Nullable;

/** Every transaction on a sale raises its {@code version}, and stamps that on the orders that it touches */
public record Sale(
        long seq,
        String id,
        @Nullable String campaign,
        int perBuyerLimit,
        long startsMs,
        long endsMs,
        int paymentWindowSeconds,
        long shippingFee,
        boolean requiresAddress,
        String currency,
        Phase phase,
        long version,
        boolean rehearsal) {

    @AutomapConstructor
    public Sale {}

    public Sale(
            long seq,
            String id,
            @Nullable String campaign,
            int perBuyerLimit,
            long startsMs,
            long endsMs,
            int paymentWindowSeconds,
            long shippingFee,
            boolean requiresAddress,
            String currency,
            Phase phase,
            long version) {
        this(
                seq,
                id,
                campaign,
                perBuyerLimit,
                startsMs,
                endsMs,
                paymentWindowSeconds,
                shippingFee,
                requiresAddress,
                currency,
                phase,
                version,
                false);
    }

    public enum Phase {
        ACTIVE,
        PAUSED,
        /** Takes no new claims; those still queued are honoured. */
        CLOSED,
        /** Unsold units have gone back to the product. */
        SETTLED
    }

    /** Whether there can be acknowledged claims that the ledger does not have. */
    public boolean mayHaveClaimsAt(long nowMs) {
        return phase != Phase.SETTLED && nowMs >= startsMs;
    }

    public boolean endedAt(long nowMs) {
        return phase == Phase.CLOSED || phase == Phase.SETTLED || nowMs >= endsMs;
    }
}
