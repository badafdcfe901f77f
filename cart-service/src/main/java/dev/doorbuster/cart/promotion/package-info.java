/** Promotions as admins manage them, and each instance's copy of them. */
@NullMarked
package dev.doorbuster.cart.promotion;

import org.jspecify.annotations.NullMarked;
