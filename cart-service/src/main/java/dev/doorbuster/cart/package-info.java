/** The cart service. */
@NullMarked
package dev.doorbuster.cart;

import org.jspecify.annotations.NullMarked;
