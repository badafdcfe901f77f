/** Turns many concurrent questions into few calls. */
@NullMarked
package dev.doorbuster.gateway.batch;

import org.jspecify.annotations.NullMarked;
