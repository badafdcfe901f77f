/** Turns a cart's selected lines into one order. */
@NullMarked
package dev.doorbuster.cart.checkout;

import org.jspecify.annotations.NullMarked;
