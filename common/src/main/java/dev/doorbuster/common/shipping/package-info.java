/** Shipping addresses, the shop's shipping profiles, and the fee that follows from the two. */
@NullMarked
package dev.doorbuster.common.shipping;

import org.jspecify.annotations.NullMarked;
