/** Runs a service's hot path on scratch data, because a sale is over before the JIT compiler has started. */
@NullMarked
package dev.doorbuster.common.warmup;

import org.jspecify.annotations.NullMarked;
