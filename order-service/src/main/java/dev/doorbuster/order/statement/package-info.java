/** Where the units and the money of a sale, or of carts' orders, have gone. */
@NullMarked
package dev.doorbuster.order.statement;

import org.jspecify.annotations.NullMarked;
