/** Gathers concurrent reads of carts into one call. */
@NullMarked
package dev.doorbuster.gateway.cart;

import org.jspecify.annotations.NullMarked;
