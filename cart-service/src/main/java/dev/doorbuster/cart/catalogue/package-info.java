/** Products and their availability as carts show them: cached, and with a fallback. */
@NullMarked
package dev.doorbuster.cart.catalogue;

import org.jspecify.annotations.NullMarked;
