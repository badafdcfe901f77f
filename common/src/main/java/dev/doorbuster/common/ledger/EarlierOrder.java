package dev.doorbuster.common.ledger;

/**
 * An order that a buyer already has, as far as the limits for a new claim depend on it.
 *
 * @param restockedUnits the part of {@code quantity} that refunds have put back
 */
public record EarlierOrder(
        String id, String buyerId, OrderStatus status, String sku, int quantity, int restockedUnits) {
    public EarlierOrder(String id, String buyerId, OrderStatus status, String sku, int quantity, boolean restocked) {
        this(id, buyerId, status, sku, quantity, restocked ? quantity : 0);
    }

    public EarlierOrder(String id, String buyerId, OrderStatus status, String sku, int quantity) {
        this(id, buyerId, status, sku, quantity, 0);
    }

    /** Whether all its units are back. */
    public boolean restocked() {
        return quantity > 0 && restockedUnits == quantity;
    }

    /** The units that count against the buyer's limit. */
    public int liveUnits() {
        boolean taken =
                status == OrderStatus.PENDING_PAYMENT || status == OrderStatus.PAID || status == OrderStatus.REFUNDED;
        return taken ? quantity - restockedUnits : 0;
    }
}
