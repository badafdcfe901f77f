package dev.doorbuster.common.ledger;

/** Units of one SKU, or a change to them: {@code total = available + allocated + held + sold}. */
public record Stock(String sku, long total, long available, long allocated, long held, long sold) {}
