/** Promotions as admins manage them, each instance's copy of them, and their single-use codes. */
@NullMarked
package dev.doorbuster.cart.promotion;

import org.jspecify.annotations.NullMarked;
