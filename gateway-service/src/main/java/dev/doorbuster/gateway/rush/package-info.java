/** Entries and purchases: the traffic that a sale brings all at once. */
@NullMarked
package dev.doorbuster.gateway.rush;

import org.jspecify.annotations.NullMarked;
