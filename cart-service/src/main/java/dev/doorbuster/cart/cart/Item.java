package dev.doorbuster.cart.cart;

import dev.doorbuster.common.problem.Problem;

public record Item(String sku, int quantity, boolean selected, long addedMs) {
    public static final int MAX_QUANTITY = 999;

    public Item {
        if (quantity > MAX_QUANTITY) {
            throw Problem.invalid("quantity of %s would be %d, and a line may have at most %d"
                            .formatted(sku, quantity, MAX_QUANTITY))
                    .about(sku, (long) MAX_QUANTITY)
                    .raise();
        }
    }
}
