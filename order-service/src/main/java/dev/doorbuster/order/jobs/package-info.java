/** Runs background work for each sale apart, so that a sale whose row is locked holds up no other. */
@NullMarked
package dev.doorbuster.order.jobs;

import org.jspecify.annotations.NullMarked;
