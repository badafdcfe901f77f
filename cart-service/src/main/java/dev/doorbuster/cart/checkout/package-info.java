/** Says what a cart's selected lines will cost with shipping, and turns them into one order. */
@NullMarked
package dev.doorbuster.cart.checkout;

import org.jspecify.annotations.NullMarked;
