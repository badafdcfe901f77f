package dev.doorbuster.cart.pricing;

import org.jspecify.annotations.Nullable;

/** A selected line. A cart has at most 200, of distinct SKUs and up to 999 units, so its sum fits a {@code long}. */
public record Line(String sku, @Nullable String category, int quantity, long unitPrice) {}
