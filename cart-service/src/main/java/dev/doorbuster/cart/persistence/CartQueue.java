package dev.doorbuster.cart.persistence;

import dev.doorbuster.cart.cart.Cart;
import java.util.List;

/** A broker between Redis and MySQL. Whoever receives a batch from it calls {@link StoreCarts}. */
public interface CartQueue {
    /** True once the broker has the batch; false, quickly, if it cannot take it. */
    boolean offer(List<Cart> carts);
}
