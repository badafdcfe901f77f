/** Payment attempts, and the provider's signed word on how they ended. */
@NullMarked
package dev.doorbuster.order.payment;

import org.jspecify.annotations.NullMarked;
