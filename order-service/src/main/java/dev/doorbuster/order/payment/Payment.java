package dev.doorbuster.order.payment;

import com.baomidou.mybatisplus.annotation.TableName;
import org.jspecify.annotations.Nullable;

@TableName("payments")
public record Payment(
        String id,
        String orderId,
        Status status,
        long amount,
        String currency,
        @Nullable String providerRef) {
    public enum Status {
        STARTED,
        FAILED,
        /** Final: no later or repeated event changes it. */
        SUCCEEDED
    }
}
