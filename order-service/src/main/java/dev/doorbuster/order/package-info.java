/** The order service: the writer, the life of an order, payments and refunds. */
@NullMarked
package dev.doorbuster.order;

import org.jspecify.annotations.NullMarked;
