/** Sends the frequent requests about orders and carts on in batches, each kind and each sale apart. */
@NullMarked
package dev.doorbuster.gateway.lanes;

import org.jspecify.annotations.NullMarked;
