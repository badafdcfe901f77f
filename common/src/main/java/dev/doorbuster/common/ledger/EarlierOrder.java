package dev.doorbuster.common.ledger;

/** What a new claim is judged against. */
public record EarlierOrder(String id, String buyerId, OrderStatus status, String sku, int quantity) {
    /** Those that count against the buyer's limit. */
    public int liveUnits() {
        return status == OrderStatus.PENDING_PAYMENT || status == OrderStatus.PAID ? quantity : 0;
    }
}
