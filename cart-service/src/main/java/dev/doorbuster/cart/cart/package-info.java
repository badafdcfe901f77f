/** A cart as an immutable value, and every change that can be made to it. */
@NullMarked
package dev.doorbuster.cart.cart;

import org.jspecify.annotations.NullMarked;
