/** Starts background work when there is some to do, in this instance or in all of them. */
@NullMarked
package dev.doorbuster.cart.signal;

import org.jspecify.annotations.NullMarked;
