/** Moves accepted claims from the gates into the ledger, in batches. */
@NullMarked
package dev.doorbuster.order.writer;

import org.jspecify.annotations.NullMarked;
