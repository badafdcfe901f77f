/** What promotions take off a cart, as a pure function of its lines. */
@NullMarked
package dev.doorbuster.cart.pricing;

import org.jspecify.annotations.NullMarked;
