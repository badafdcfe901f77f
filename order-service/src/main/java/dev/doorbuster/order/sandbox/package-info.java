/** A stand-in for the shop's payment provider, in demo mode only. */
@NullMarked
package dev.doorbuster.order.sandbox;

import org.jspecify.annotations.NullMarked;
