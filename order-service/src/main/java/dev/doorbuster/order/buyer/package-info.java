/** What the shop knows of one buyer, and its erasure. */
@NullMarked
package dev.doorbuster.order.buyer;

import org.jspecify.annotations.NullMarked;
