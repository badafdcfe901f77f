/** Ends unpaid orders at their stored deadline. */
@NullMarked
package dev.doorbuster.order.expiry;

import org.jspecify.annotations.NullMarked;
