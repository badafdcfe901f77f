/** Tells a shopper's other devices about changes, as server-sent events. */
@NullMarked
package dev.doorbuster.cart.events;

import org.jspecify.annotations.NullMarked;
