/** The routes that read and change a cart. */
@NullMarked
package dev.doorbuster.cart.editing;

import org.jspecify.annotations.NullMarked;
