/** Carries batches of carts to MySQL through RabbitMQ, where one is configured. */
@NullMarked
package dev.doorbuster.cart.broker;

import org.jspecify.annotations.NullMarked;
