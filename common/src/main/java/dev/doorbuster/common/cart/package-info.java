/** How a gateway asks the cart service for many shoppers' carts in one call. */
@NullMarked
package dev.doorbuster.common.cart;

import org.jspecify.annotations.NullMarked;
