package dev.doorbuster.common.ledger;

/** One SKU of an order. {@code discount} is that of the whole line. */
public record OrderLine(String sku, int quantity, long unitPrice, long discount) {
    public long total() {
        return unitPrice * quantity - discount;
    }
}
