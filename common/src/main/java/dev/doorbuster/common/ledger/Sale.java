package dev.doorbuster.common.ledger;

import com.baomidou.mybatisplus.annotation.FieldStrategy;
import com.baomidou.mybatisplus.annotation.TableField;
import com.baomidou.mybatisplus.annotation.TableName;
import dev.doorbuster.common.attempt.Refusal;
import java.util.List;
import org.apache.ibatis.annotations.AutomapConstructor;
import org.jspecify.annotations.Nullable;

/**
 * Every transaction on a sale raises its {@code version}, and stamps that on the orders that it touches.
 *
 * @param householdLimit 0 for none
 * @param rules JSON that the seckill service reads; null for a plain sale
 * @param shippingProfile sets an order's fee once it has an address; null if every order pays {@code shippingFee}
 */
@TableName("sales")
public record Sale(
        @TableField(insertStrategy = FieldStrategy.NEVER) long seq,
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
        boolean rehearsal,
        int householdLimit,
        @Nullable String rules,
        @Nullable String linedSkus,
        @Nullable String shippingProfile) {

    @AutomapConstructor
    public Sale {}

    /** A sale without a shipping profile. */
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
            long version,
            boolean rehearsal,
            int householdLimit,
            @Nullable String rules,
            @Nullable String linedSkus) {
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
                rehearsal,
                householdLimit,
                rules,
                linedSkus,
                null);
    }

    /** A sale without rules. */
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
            long version,
            boolean rehearsal) {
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
                rehearsal,
                0,
                null,
                null);
    }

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

    /** Whether an order needs an address before it can be paid. A profile needs one to work out the fee. */
    public boolean needsAddress() {
        return requiresAddress || shippingProfile != null;
    }

    /** Whether there can be acknowledged claims that the ledger does not have. */
    public boolean mayHaveClaimsAt(long nowMs) {
        return phase != Phase.SETTLED && nowMs >= startsMs;
    }

    /** The items for which buyers are waiting in line, and which therefore nobody else can buy. */
    public List<String> lined() {
        return linedSkus == null || linedSkus.isEmpty() ? List.of() : List.of(linedSkus.split(" "));
    }

    /** Why it takes no buyer at this time, or null. */
    public @Nullable Refusal refusalAt(long nowMs) {
        if (endedAt(nowMs)) {
            return Refusal.ENDED;
        }
        if (phase == Phase.PAUSED) {
            return Refusal.PAUSED;
        }
        return nowMs < startsMs ? Refusal.NOT_STARTED : null;
    }

    public boolean endedAt(long nowMs) {
        return isOver() || nowMs >= endsMs;
    }

    /** Closed for good, which follows the end of its time by a moment. */
    public boolean isOver() {
        return phase == Phase.CLOSED || phase == Phase.SETTLED;
    }
}
