package dev.doorbuster.order.refund;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;

public record Refund(
        @JsonIgnore long seq,
        String id,
        String orderId,
        String paymentId,
        long amount,
        String currency,
        Reason reason,
        Status status,
        @JsonIgnore long createdMs) {

    public enum Reason {
        LATE_PAYMENT,
        SECOND_PAYMENT,
        WRONG_AMOUNT,
        WRONG_CURRENCY,
        UNKNOWN_ORDER
    }

    public enum Status {
        DUE,
        DONE,
        FAILED
    }

    @JsonProperty
    public Instant createdAt() {
        return Instant.ofEpochMilli(createdMs);
    }
}
