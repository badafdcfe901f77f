/** An order as its buyer and the shop see it, and the ways in which an unpaid one ends. */
@NullMarked
package dev.doorbuster.order.order;

import org.jspecify.annotations.NullMarked;
