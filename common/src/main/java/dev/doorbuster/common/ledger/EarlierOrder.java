package dev.doorbuster.common.ledger;

/** An order that a buyer already has, as far as the limits for a new claim depend on it. */
public record EarlierOrder(String id, String buyerId, OrderStatus status, String sku, int quantity, boolean restocked) {
    public EarlierOrder(String id, String buyerId, OrderStatus status, String sku, int quantity) {
        this(id, buyerId, status, sku, quantity, false);
    }

    /** The units that count against the buyer's limit. */
    public int liveUnits() {
        boolean taken =
                status == OrderStatus.PENDING_PAYMENT || status == OrderStatus.PAID || status == OrderStatus.REFUNDED;
        return taken && !restocked ? quantity : 0;
    }
}
