/** Answers the lists of orders, payments, refunds and codes as JSON or CSV. */
@NullMarked
package dev.doorbuster.order.export;

import org.jspecify.annotations.NullMarked;
