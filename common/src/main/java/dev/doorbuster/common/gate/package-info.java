/** The gate: a sale's copy in Redis, which decides every purchase in one atomic step. */
@NullMarked
package dev.doorbuster.common.gate;

import org.jspecify.annotations.NullMarked;
