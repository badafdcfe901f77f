/** Where carts are kept: in Redis for every request, and in MySQL a moment later. */
@NullMarked
package dev.doorbuster.cart.persistence;

import org.jspecify.annotations.NullMarked;
