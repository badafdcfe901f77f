/** What other services know of carts: their keys in Redis, and how a gateway asks for many in one call. */
@NullMarked
package dev.doorbuster.common.cart;

import org.jspecify.annotations.NullMarked;
