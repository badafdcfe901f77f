package dev.doorbuster.common.ledger;

public enum OrderStatus {
    /** Accepted by the gate and not yet stored: the only status that MySQL never holds. */
    QUEUED,
    PENDING_PAYMENT,
    /** The ledger could not honour the claim. Its buyer was never asked to pay. */
    REJECTED,
    PAID,
    CANCELLED,
    EXPIRED,
    REFUNDED
}
